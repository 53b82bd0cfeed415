#include "jill/formats.h"

RD_PLUGIN(.name = "jill",
          RD_FORMATS(&jill_cfg_format, &jill_dma_format, &jill_mac_format, &jill_map_format,
                     &jill_palette_format, &jill_sha_format, &jill_vcl_format));
