// The jobs of firmware/examples/tft-probe.rs. Both libraries are fastest at runs of one colour, so
// the tile is cut into runs before the stopwatch starts.
#pragma once
#include "orders.h"

const uint16_t FILL_COLOUR = 0xF81F;
const uint16_t PALETTE[] = {0x0000, 0xF800, 0x07E0, 0xFFFF};
const uint8_t SIDE = 20;

struct Run {
  uint16_t colour;
  uint8_t length;
};
// It ends at a length of zero.
static Run runs[100];

inline uint8_t shade(uint8_t x, uint8_t y) {
  if (x == 0 || y == 0) return 3;
  if (x == SIDE - 1 || y == SIDE - 1) return 0;
  return x >= 6 && x < 14 && y >= 6 && y < 14 ? 1 : 2;
}

inline void cutIntoRuns() {
  Run *run = runs;
  for (uint16_t pixel = 0; pixel < SIDE * SIDE; pixel++) {
    uint16_t colour = PALETTE[shade(pixel % SIDE, pixel / SIDE)];
    if (run->length && run->colour != colour) run++;
    run->colour = colour;
    run->length++;
  }
}

template <typename Display, typename DrawTile>
inline void doNextJob(Display &display, DrawTile drawTile) {
  if (nextOrder() == 'f') {
    noInterrupts();
    display.fillScreen(FILL_COLOUR);
    interrupts();
    return;
  }
  for (uint8_t cell = 0; cell < 128; cell++) drawTile(cell % 16 * SIDE, cell / 16 * SIDE);
}
