/* The yardstick for the simulator, built with gcc -O2: C = A * transpose(B) in f32. */
void tripleLoop(const float* a, const float* b, float* c, int size) {
  for (int i = 0; i < size; ++i)
    for (int j = 0; j < size; ++j) {
      float sum = 0;
      for (int k = 0; k < size; ++k)
        sum += a[i * size + k] * b[j * size + k];
      c[i * size + j] = sum;
    }
}
