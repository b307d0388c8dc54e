void show(int);

void countdown(int n) {
  if (n <= 0)
    return;
  do
    show(n);
  while (--n);
  show(-1);
}
