#pragma once

// Files that the assembler copies into the library, each ending in a zero byte.
extern "C" const char hedgerow_page_css[], hedgerow_page_js[], hedgerow_plotly_js[];
