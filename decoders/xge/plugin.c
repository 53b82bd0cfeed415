#include "xge/formats.h"

RD_PLUGIN(.name = "xge",
          RD_FORMATS(&xge_cbf_format, &xge_tbf_format, &xge_tmf_format, &xge_xvd_format));
