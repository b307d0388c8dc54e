// What the cures of `clonescope check` take for granted. A test compiles each as a function's body.

#include <cstdint>
#include <limits>

#include "llvm/IR/DIBuilder.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

extern LLVMContext &Ctx;
extern Module *M;
extern Function *OldF, *NewF;
extern Argument *Arg;
extern BasicBlock *Block;
extern Instruction *I;
extern CallInst *Call;
extern AllocaInst *Slot;
extern IRBuilder<> Builder;
extern ValueToValueMapTy VMap;
extern SmallVector<ReturnInst *, 4> Returns;

extern DIBuilder DIB;
extern DIFile *File;
extern DISubprogram *OldSP, *NewSP;
extern DILocation *Site, *InlinedAt;
extern DILocalVariable *Var;
extern DIExpression *Expr;
extern DIType *Ty;
extern DICompositeType *Class, *Forward;
extern DISubroutineType *Signature;
extern StringRef Name;
extern unsigned Line, Offset, Size;
