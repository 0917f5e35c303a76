/* The source of the firmware samples in this folder. Each was made with
 *   avr-gcc -Os -mmcu=CHIP tiny.c -o CHIP.elf     (and -mrelax for "relaxed")
 *   avr-objcopy -O ihex -R .eeprom CHIP.elf CHIP.hex
 *   avr-strip --strip-debug CHIP.elf
 */
#include <avr/io.h>
#include <avr/interrupt.h>
#include <avr/eeprom.h>
volatile char table[6] = {1, 2, 3, 4, 5, 6};
volatile char counts[10];
char EEMEM kept = 7;
ISR(INT0_vect) { counts[0]++; }
int main(void) { for (;;) PORTB = table[counts[0]]; }
