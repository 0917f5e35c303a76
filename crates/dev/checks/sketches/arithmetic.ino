// Sorts, sieves and sums floats, over and over, and prints what comes out.

uint16_t sortedMedian(uint32_t seed) {
  uint16_t numbers[120];
  for (uint8_t count = 0; count < 120; count++) {
    seed = seed * 1103515245 + 12345;
    uint16_t number = seed >> 16;
    uint8_t place = count;
    for (; place > 0 && numbers[place - 1] > number; place--) numbers[place] = numbers[place - 1];
    numbers[place] = number;
  }
  return numbers[60];
}

uint16_t primesBelow(uint16_t limit) {
  uint8_t crossed[500] = {};
  uint16_t primes = 0;
  for (uint16_t number = 2; number < limit; number++) {
    if (bitRead(crossed[number / 8], number % 8)) continue;
    primes++;
    for (uint16_t multiple = 2 * number; multiple < limit; multiple += number) bitSet(crossed[multiple / 8], multiple % 8);
  }
  return primes;
}

float waves(uint16_t first) {
  float sum = 0;
  for (uint16_t step = first; step < first + 60; step++) sum += sin(step * 0.1) * sqrt(step) / (1 + step % 7);
  return sum;
}

void setup() { Serial.begin(115200); }

void loop() {
  static uint16_t round;
  round++;
  Serial.println(sortedMedian(round));
  Serial.println(primesBelow(3000 + round % 1000));
  Serial.println(waves(round), 4);
}
