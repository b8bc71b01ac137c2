// volk's table of entry points, which it fills from the loader at run time.
#include <volk.c>  // NOLINT(bugprone-suspicious-include)
#include <volk.h>
