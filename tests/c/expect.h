/* Ends a test program at the first thing that is not so. Include it after the library's header. */
#ifndef EXPECT_H
#define EXPECT_H

#include <stdio.h>
#include <stdlib.h>

#define EXPECT(condition)                                                                                     \
    do {                                                                                                      \
        if (!(condition)) {                                                                                   \
            fprintf(stderr, "%s:%d: expected %s (last error: \"%s\")\n", __FILE__, __LINE__, #condition,      \
                    presence_last_error());                                                                   \
            exit(1);                                                                                          \
        }                                                                                                     \
    } while (0)

#define EXPECT_OK(call) EXPECT((call) == PRESENCE_OK)

#endif
