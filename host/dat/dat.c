#include "dat/dat.h"

#include <ctype.h>
#include <sys/random.h>

#include "base/charset.h"
#include "dat/parser.h"

static unsigned long hash_salt = 1; /* with 0, expat would ask the kernel for one */

bool dat_prepare(rd_fault *fault) {
    bool has_salt = getrandom(&hash_salt, sizeof hash_salt, 0) == sizeof hash_salt;
    hash_salt |= 1;
    return has_salt || fault_from_errno(fault, "the parser of DATs has no random numbers");
}

static bool starts_with(rd_span text, const char *mark) {
    return text.size >= strlen(mark) && memcmp(text.data, mark, strlen(mark)) == 0;
}

/* A byte order mark of UTF-16 is left to expat: only XML comes in that encoding. */
static bool is_xml(rd_span text) {
    size_t first = 0;
    while (first < text.size && isspace(text.data[first])) {
        first++;
    }
    return (first < text.size && text.data[first] == '<') || starts_with(text, "\xFF\xFE") ||
           starts_with(text, "\xFE\xFF");
}

static void parse(dat_parser *parser) {
    parser_next_piece(parser);
    if (starts_with(parser->piece, UTF8_MARK)) {
        parser->piece.data += strlen(UTF8_MARK);
        parser->piece.size -= strlen(UTF8_MARK);
    }
    if (is_xml(parser->piece)) {
        logiqx_parse(parser, hash_salt);
    } else {
        clrmamepro_parse(parser);
    }
}

void dat_run(const job_request *request, const job_port *port) {
    static dat_parser parser; /* too large for a stack, and a worker does one job at a time */
    parser = (dat_parser){
        .files = &port->files, .size = request->size, .line = 1, .out = writer_start(port)};
    writer_begin(&parser.out, &(artifact_shape){.kind = RD_DATA}, "records");
    parse(&parser);
    writer_end(&parser.out, parser.fault.kind == RD_OK);
    writer_finish(&parser.out, &parser.fault, false);
}
