; LLVM 22. Every format, and the values at which LLVM turns from decimal to hexadecimal.
@short = global [4 x double] [double 1.0, double -0.0, double 0.3, double +1.e5]
@cut_before_rounding = global [2 x double] [double 0.7, double 1.0e23]
@seven_digits = global [2 x double] [double 123456.7, double 1234567.0]
@extremes = global [4 x double] [double 1.0e308, double 1.0e400, double 1.0e-320, double 0x1]
@nans = global [2 x double] [double 0x7FF8000000000000, double 0xFFF0000000000001]
@single = global [4 x float] [float 0.5, float 0x3FB99999A0000000, float 1.0e10, float 0x7FF4000000000000]
@half = global [2 x half] [half 1.5, half 0xH1]
@brain = global [2 x bfloat] [bfloat 1.5, bfloat 0xR7F80]
@extended = global x86_fp80 0xK3FFF8000000000000000
@quad = global fp128 0xL00000000000000003FFF000000000000
@double_double = global ppc_fp128 0xM3FF00000000000000000000000000000
