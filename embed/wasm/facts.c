/* Takes the place of jansson, and writes JSON as that does. The only decoders here are the ones
 * that are linked in, so their handles are trusted. */
#include "encode/facts.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/fault.h"
#include "encode/json.h"

enum { MEMORY_MAX_MIB = 32, INDENT = 2 };

/* A handle is a node's address, which in wasm32 fits. */
typedef struct node {
    struct node *first, *last, *next;
    size_t cost;
    rd_fact fact;
    const char *key; /* NULL in a list */
    char strings[];  /* the text, then the key */
} node;

static node *node_of(uint32_t handle) {
    return (node *)(uintptr_t)handle; /* NOLINT(performance-no-int-to-ptr) */
}

void facts_preload(void) {
}

static node *make_node(const char *key, const rd_fact *fact) {
    size_t text_size = fact->type == RD_FACT_TEXT ? (size_t)fact->number : 0;
    size_t key_size = key != NULL ? strlen(key) + 1 : 0;
    size_t cost = sizeof(node) + text_size + key_size;
    node *made = malloc(cost);
    if (made != NULL) {
        *made = (node){.cost = cost, .fact = *fact};
        made->fact.text = text_size > 0 ? memcpy(made->strings, fact->text, text_size) : "";
        made->key = key != NULL ? memcpy(made->strings + text_size, key, key_size) : NULL;
    }
    return made;
}

bool facts_add(fact_store *store, uint32_t parent, const char *key, const rd_fact *fact,
               uint32_t *handle, rd_fault *fault) {
    *handle = 0;
    if (store->memory > MEMORY_MAX_MIB * RD_MIB) {
        return fault_set(fault, RD_LIMIT, "it holds more facts than fit in %d MiB", MEMORY_MAX_MIB);
    }
    node *added = make_node(key, fact);
    if (added == NULL) {
        return fault_out_of_memory(fault);
    }
    store->memory += added->cost;
    node *above = node_of(parent);
    if (above != NULL) {
        *(above->last != NULL ? &above->last->next : &above->first) = added;
        above->last = added;
    }
    *handle = (uint32_t)(uintptr_t)added;
    return true;
}

bool facts_is_document(const fact_store *store, uint32_t handle) {
    (void)store;
    return handle != 0;
}

static void put(record_writer *out, const char *text) {
    writer_data(out, text, strlen(text));
}

static void put_text(record_writer *out, const char *text, size_t size) {
    static const char specials[] = "\"\\\b\f\n\r\t";
    static const char letters[] = "\"\\bfnrt";
    put(out, "\"");
    for (size_t i = 0; i < size; i++) {
        const char *special = text[i] != '\0' ? strchr(specials, text[i]) : NULL;
        char written[sizeof "\\u0000"] = {text[i]};
        if (special != NULL) {
            snprintf(written, sizeof written, "\\%c", letters[special - specials]);
        } else if ((uint8_t)text[i] < ' ') {
            snprintf(written, sizeof written, "\\u%04X", (uint8_t)text[i]);
        }
        put(out, written);
    }
    put(out, "\"");
}

bool json_write_string(record_writer *out, const char *string) {
    put_text(out, string, strlen(string));
    return true;
}

static void start_line(record_writer *out, int depth) {
    put(out, "\n");
    for (int column = 0; column < INDENT * depth; column++) {
        put(out, " ");
    }
}

static void put_scalar(record_writer *out, const rd_fact *fact) {
    if (fact->type == RD_FACT_TEXT) {
        put_text(out, fact->text, (size_t)fact->number);
    } else if (fact->type == RD_FACT_NUMBER) {
        put(out, rd_print("%lld", (long long)fact->number).chars);
    } else if (fact->type == RD_FACT_BOOL) {
        put(out, fact->number != 0 ? "true" : "false");
    } else {
        put(out, "null");
    }
}

/* Frees each node that it has written. */
static void put_node(fact_store *store, record_writer *out, node *value, int depth) {
    bool is_list = value->fact.type == RD_FACT_LIST;
    if (is_list || value->fact.type == RD_FACT_RECORD) {
        put(out, is_list ? "[" : "{");
        for (node *child = value->first, *next = NULL; child != NULL; child = next) {
            next = child->next;
            start_line(out, depth + 1);
            if (child->key != NULL) {
                json_write_string(out, child->key);
                put(out, ": ");
            }
            put_node(store, out, child, depth + 1);
            if (next != NULL) {
                put(out, ",");
            } else {
                start_line(out, depth);
            }
        }
        put(out, is_list ? "]" : "}");
    } else {
        put_scalar(out, &value->fact);
    }
    store->memory -= value->cost;
    free(value);
}

void facts_write(fact_store *store, uint32_t document, record_writer *out) {
    put_node(store, out, node_of(document), 0);
    put(out, "\n");
}

/* Documents that were never saved go with the instance, which serves one job. */
void facts_free(fact_store *store) {
    store->memory = 0;
}
