volatile int total = 40;

void __attribute__((noinline)) add(int amount) { total += amount; }

void setup() {
  Serial.begin(115200);
  add(1);
  add(1);
  Serial.println(total);
}

void loop() {}
