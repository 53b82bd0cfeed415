#include "shared/codecs/crc.h"

enum { SLICES = 16 };

/* A CRC is linear, so a byte's entry is the XOR of the entries of its bits. SUMS_N lists `sum` with
 * each combination of N such entries, highest bit first. */
#define SUMS_1(sum, bit) (sum), (sum) ^ (bit)
#define SUMS_2(sum, bit, ...) SUMS_1(sum, __VA_ARGS__), SUMS_1((sum) ^ (bit), __VA_ARGS__)
#define SUMS_3(sum, bit, ...) SUMS_2(sum, __VA_ARGS__), SUMS_2((sum) ^ (bit), __VA_ARGS__)
#define SUMS_4(sum, bit, ...) SUMS_3(sum, __VA_ARGS__), SUMS_3((sum) ^ (bit), __VA_ARGS__)
#define SUMS_5(sum, bit, ...) SUMS_4(sum, __VA_ARGS__), SUMS_4((sum) ^ (bit), __VA_ARGS__)
#define SUMS_6(sum, bit, ...) SUMS_5(sum, __VA_ARGS__), SUMS_5((sum) ^ (bit), __VA_ARGS__)
#define SUMS_7(sum, bit, ...) SUMS_6(sum, __VA_ARGS__), SUMS_6((sum) ^ (bit), __VA_ARGS__)
#define SUMS_8(sum, bit, ...) SUMS_7(sum, __VA_ARGS__), SUMS_7((sum) ^ (bit), __VA_ARGS__)

/* Row n is for a byte that n more follow. In reading order, the constants are x^32, x^33 and so on,
 * modulo the polynomial. */
static const uint32_t tables[SLICES][256] = {
    {SUMS_8(0, 0xEDB88320, 0x76DC4190, 0x3B6E20C8, 0x1DB71064, 0x0EDB8832, 0x076DC419, 0xEE0E612C,
            0x77073096)},
    {SUMS_8(0, 0x3B83984B, 0xF0794F05, 0x958424A2, 0x4AC21251, 0xC8D98A08, 0x646CC504, 0x32366282,
            0x191B3141)},
    {SUMS_8(0, 0xE1351B80, 0x709A8DC0, 0x384D46E0, 0x1C26A370, 0x0E1351B8, 0x0709A8DC, 0x0384D46E,
            0x01C26A37)},
    {SUMS_8(0, 0xED59B63B, 0x9B14583D, 0xA032AF3E, 0x5019579F, 0xC5B428EF, 0x8F629757, 0xAA09C88B,
            0xB8BC6765)},
    {SUMS_8(0, 0xB1E6B092, 0x58F35849, 0xC1C12F04, 0x60E09782, 0x30704BC1, 0xF580A6C0, 0x7AC05360,
            0x3D6029B0)},
    {SUMS_8(0, 0x1EB014D8, 0x0F580A6C, 0x07AC0536, 0x03D6029B, 0xEC53826D, 0x9B914216, 0x4DC8A10B,
            0xCB5CD3A5)},
    {SUMS_8(0, 0x8816EAF2, 0x440B7579, 0xCFBD399C, 0x67DE9CCE, 0x33EF4E67, 0xF44F2413, 0x979F1129,
            0xA6770BB4)},
    {SUMS_8(0, 0x533B85DA, 0x299DC2ED, 0xF9766256, 0x7CBB312B, 0xD3E51BB5, 0x844A0EFA, 0x4225077D,
            0xCCAA009E)},
    {SUMS_8(0, 0x6655004F, 0xDE920307, 0x82F182A3, 0xACC04271, 0xBBD8A218, 0x5DEC510C, 0x2EF62886,
            0x177B1443)},
    {SUMS_8(0, 0xE6050901, 0x9EBA07A0, 0x4F5D03D0, 0x27AE81E8, 0x13D740F4, 0x09EBA07A, 0x04F5D03D,
            0xEFC26B3E)},
    {SUMS_8(0, 0x77E1359F, 0xD64819EF, 0x869C8FD7, 0xAEF6C4CB, 0xBAC3E145, 0xB0D97382, 0x586CB9C1,
            0xC18EDFC0)},
    {SUMS_8(0, 0x60C76FE0, 0x3063B7F0, 0x1831DBF8, 0x0C18EDFC, 0x060C76FE, 0x03063B7F, 0xEC3B9E9F,
            0x9BA54C6F)},
    {SUMS_8(0, 0xA06A2517, 0xBD8D91AB, 0xB37E4BF5, 0xB407A6DA, 0x5A03D36D, 0xC0B96A96, 0x605CB54B,
            0xDD96D985)},
    {SUMS_8(0, 0x8373EFE2, 0x41B9F7F1, 0xCD6478D8, 0x66B23C6C, 0x33591E36, 0x19AC8F1B, 0xE16EC4AD,
            0x9D0FE176)},
    {SUMS_8(0, 0x4E87F0BB, 0xCAFB7B7D, 0x88C53E9E, 0x44629F4F, 0xCF89CC87, 0x8A7C6563, 0xA886B191,
            0xB9FBDBE8)},
    {SUMS_8(0, 0x5CFDEDF4, 0x2E7EF6FA, 0x173F7B7D, 0xE6273E9E, 0x73139F4F, 0xD4314C87, 0x87A02563,
            0xAE689191)},
};

/* What four bytes add to the CRC if `following` more come after them. */
static inline uint32_t weigh(uint32_t word, size_t following) {
    return tables[following + 3][word & 0xFF] ^ tables[following + 2][word >> 8 & 0xFF] ^
           tables[following + 1][word >> 16 & 0xFF] ^ tables[following][word >> 24];
}

uint32_t crc32_add(uint32_t crc, const uint8_t *bytes, size_t size) {
    crc = ~crc;
    for (; size >= SLICES; size -= SLICES, bytes += SLICES) {
        uint32_t rest = weigh(rd_le32(bytes + 4), 8) ^ weigh(rd_le32(bytes + 8), 4) ^
                        weigh(rd_le32(bytes + 12), 0);
        crc = rest ^ weigh(rd_le32(bytes) ^ crc, 12);
    }
    for (size_t i = 0; i < size; i++) {
        crc = crc >> 8 ^ tables[0][(crc ^ bytes[i]) & 0xFF];
    }
    return ~crc;
}
