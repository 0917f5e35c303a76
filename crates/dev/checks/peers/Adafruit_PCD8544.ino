// Hardware SPI at the display's 4 MHz. The numbers come spelt out, and there are no rules to apply.
#include <Adafruit_PCD8544.h>

#include "orders.h"

Adafruit_PCD8544 display(9, 10, 8);
String heading, cells[16];

String readLine() {
  String line;
  for (char letter; (letter = nextOrder()) != '\n';) line += letter;
  return line;
}

void printCentred(const String &text, uint8_t middle, uint8_t y) {
  display.setCursor(middle - 3 * text.length(), y);
  display.print(text);
}

void setup() {
  display.begin();
  // With no colour for the paper, only a character's ink is drawn.
  display.setTextColor(BLACK);
  display.setTextWrap(false);
  awaitOrders();
  heading = readLine();
  for (String &cell : cells) cell = readLine();
}

void loop() {
  nextOrder();
  display.clearDisplay();
  printCentred(heading, 42, 0);
  for (uint8_t line = 0; line < 4; line++) display.drawFastHLine(0, 8 + 10 * line, 84, BLACK);
  for (uint8_t line = 1; line < 4; line++) display.drawFastVLine(21 * line - 1, 8, 40, BLACK);
  for (uint8_t cell = 0; cell < 16; cell++) {
    printCentred(cells[cell], 10 + cell % 4 * 21, 10 + cell / 4 * 10);
  }
  display.display();
}
