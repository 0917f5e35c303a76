volatile char history[1200];

void __attribute__((noinline)) summarise() {
  volatile char copy[1000];
  for (int at = 0; at < 1000; at++) copy[at] = history[at];
  history[0] = copy[999];
}

void setup() { summarise(); }

void loop() {}
