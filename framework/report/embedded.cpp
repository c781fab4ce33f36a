#include "framework/report/embedded.hpp"

// The compiler would take many seconds over megabytes of text; the assembler takes none.
#ifdef __APPLE__
#define HEDGEROW_EMBED(name, file) \
  asm(".const_data\n.globl _" name "\n_" name ":\n.incbin \"" file "\"\n.byte 0\n.text")
#else
#define HEDGEROW_EMBED(name, file) \
  asm(".pushsection .rodata\n.globl " name "\n" name ":\n.incbin \"" file "\"\n.byte 0\n.popsection")
#endif

HEDGEROW_EMBED("hedgerow_page_css", HEDGEROW_PAGE ".css");
HEDGEROW_EMBED("hedgerow_page_js", HEDGEROW_PAGE ".js");
HEDGEROW_EMBED("hedgerow_plotly_js", HEDGEROW_PLOTLY_JS);
