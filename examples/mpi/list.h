/* A growing array of items of one size. */
#ifndef LIST_H
#define LIST_H

#include <string.h>
#include "check.h"

typedef struct List {
    void *items;
    size_t item_size, count, capacity;
} List;

#define LIST_OF(type) ((List){NULL, sizeof(type), 0, 0})

/* Walks a list, which must not grow meanwhile. */
#define EACH(type, item, list) \
    for (type *item = (list)->items, *end = item ? item + (list)->count : NULL; item != end; item++)

/* A Presence column that reads one field of every item in place. The list must not be empty. */
#define COLUMN(type, list, field, column_type) {&((const type *)(list)->items)->field, column_type, sizeof(type)}

static inline void list_resize(List *list, size_t count) {
    if (count > list->capacity) {
        list->capacity = count + count / 4;
        list->items = realloc(list->items, list->capacity * list->item_size);
        require(list->items != NULL, "out of memory");
    }
    list->count = count;
}

static inline void list_append(List *list, const void *items, size_t count) {
    if (count == 0) return;
    list_resize(list, list->count + count);
    memcpy((char *)list->items + (list->count - count) * list->item_size, items, count * list->item_size);
}

#endif
