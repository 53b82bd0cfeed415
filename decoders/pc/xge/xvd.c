/* XVD, a video driver: 32-bit code behind a signature. It holds no assets, so it is only named. */
#include <retrodec/plugin.h>

/* Its last character is the driver's type, of which there is only one. */
#define SIGNATURE "XVD0"

enum { DRIVER_TYPE = 0 };

static rd_grade probe(const rd_glimpse *file) {
    return rd_head_has(file, 0, RD_LITERAL(SIGNATURE)) ? RD_BY_MAGIC : RD_NO;
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    if (!rd_accept(&in, RD_LITERAL(SIGNATURE))) {
        rd_fail(&in, RD_CORRUPT, "the file does not start with " SIGNATURE);
        return;
    }
    rd_node info = rd_facts(job);
    rd_put_number(info, "driver_type", DRIVER_TYPE);
    rd_put_number(info, "size", (int64_t)rd_size(&in));
    rd_save_facts(info, "info.json");
}

RD_FORMAT(xge_xvd_format, .id = "xge-xvd", .flags = RD_EXPERIMENTAL,
          .description = "XGE (386Power) video driver", .recognition = "the signature XVD0",
          .artifacts = "info.json", .probe = probe, .decode = decode);
