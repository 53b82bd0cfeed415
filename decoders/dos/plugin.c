#include "dos/formats.h"

RD_PLUGIN(.name = "dos",
          RD_FORMATS(&dos_rnc_format, &dos_pcx_format, &dos_vga_palette_format, &dos_b800_format),
          RD_CARVERS(&dos_rnc_carver, &dos_pcx_carver));
