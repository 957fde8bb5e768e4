/* Items of one type that any rank may post to any other, and that all ranks deliver together. */
#ifndef MAIL_H
#define MAIL_H

#include <mpi.h>
#include "list.h"

typedef struct Mail {
    int ranks;
    MPI_Datatype type;
    List *outboxes; /* One for each rank. */
    List inbox;     /* What the last delivery brought. */
} Mail;

Mail mail_create(size_t item_size);
void mail_destroy(Mail *mail);
void mail_post(Mail *mail, int rank, const void *item);

/* Empties the outboxes and replaces the inbox. Every rank must call it. */
void mail_deliver(Mail *mail);

#endif
