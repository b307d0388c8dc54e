int total(int n) {
  double half = n / 2.0;
  int sum = 0;
  for (int i = 0; i < n; i++)
    sum += i;
  return sum;
}
