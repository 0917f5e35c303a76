// Never sleeps. The letter that is typed says what it keeps doing.
#include <SPI.h>
#include <Wire.h>

void setup() {
  Serial.begin(115200);
  pinMode(2, INPUT_PULLUP);
  for (uint8_t pin = 5; pin <= 9; pin++) pinMode(pin, OUTPUT);
  SPI.begin();
  SPI.setClockDivider(SPI_CLOCK_DIV2);
  Wire.begin();
  Wire.setClock(400000);
  digitalWrite(10, LOW);
  for (uint8_t command : (const uint8_t[]){0x3A, 0x55, 0x2C}) {
    digitalWrite(9, command == 0x55);
    SPI.transfer(command);
  }
  digitalWrite(9, HIGH);
}

void loop() {
  static char work;
  static uint8_t count;
  if (Serial.available() && !work) work = Serial.read();
  count++;
  if (work == 'b') {
    digitalWrite(7, count & 1);
    analogWrite(6, analogRead(A0) / 4);
    Serial.println(digitalRead(2));
    delay(20);
  } else if (work == 'p') {
    digitalWrite(7, digitalRead(2) == (count & 1));
  } else if (work == 's') {
    for (uint8_t pixel = 0; pixel < 240; pixel++) SPI.transfer16(count);
  } else if (work == 'i') {
    Wire.beginTransmission(0x3C);
    for (uint8_t column = 0; column < 32; column++) Wire.write(column ? count : 0x40);
    Wire.endTransmission();
  }
}
