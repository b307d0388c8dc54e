static int square(int x) { return x * x; }
static int cube(int x) { return square(x) * x; }
int total(int a, int b) {
  return square(a) + square(b);
}
int volume(int side) { return cube(side); }
