static int square(int x) { return x * x; }

int mix(int a, int b) {
  int sum = a + b;
  return square(sum) - 1;
}
