int square(int x) { return x * x; }

int mix(int a, int b) {
  return square(a + b) - 1;
}
