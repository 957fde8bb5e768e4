/* Items go as raw bytes, so all ranks must lay them out alike. MPI's own errors end the job. */
#include "mail.h"

Mail mail_create(size_t item_size) {
    Mail mail = {.inbox = {.item_size = item_size}};
    MPI_Comm_size(MPI_COMM_WORLD, &mail.ranks);
    MPI_Type_contiguous((int)item_size, MPI_BYTE, &mail.type);
    MPI_Type_commit(&mail.type);
    mail.outboxes = malloc(mail.ranks * sizeof(List));
    require(mail.outboxes != NULL, "out of memory");
    for (int rank = 0; rank < mail.ranks; rank++) mail.outboxes[rank] = (List){.item_size = item_size};
    return mail;
}

void mail_destroy(Mail *mail) {
    for (int rank = 0; rank < mail->ranks; rank++) free(mail->outboxes[rank].items);
    free(mail->outboxes);
    free(mail->inbox.items);
    MPI_Type_free(&mail->type);
}

void mail_post(Mail *mail, int rank, const void *item) { list_append(&mail->outboxes[rank], item, 1); }

void mail_deliver(Mail *mail) {
    int outgoing[mail->ranks], incoming[mail->ranks], pending = 0;
    MPI_Request requests[2 * mail->ranks];
    size_t total = 0;

    for (int rank = 0; rank < mail->ranks; rank++) outgoing[rank] = (int)mail->outboxes[rank].count;
    MPI_Alltoall(outgoing, 1, MPI_INT, incoming, 1, MPI_INT, MPI_COMM_WORLD);
    for (int rank = 0; rank < mail->ranks; rank++) total += incoming[rank];
    list_resize(&mail->inbox, total);

    char *next = mail->inbox.items;
    for (int rank = 0; rank < mail->ranks; rank++) {
        List *outbox = &mail->outboxes[rank];
        if (incoming[rank] > 0) {
            MPI_Irecv(next, incoming[rank], mail->type, rank, 0, MPI_COMM_WORLD, &requests[pending++]);
            next += incoming[rank] * mail->inbox.item_size;
        }
        if (outgoing[rank] > 0)
            MPI_Isend(outbox->items, outgoing[rank], mail->type, rank, 0, MPI_COMM_WORLD, &requests[pending++]);
        outbox->count = 0;
    }
    MPI_Waitall(pending, requests, MPI_STATUSES_IGNORE);
}
