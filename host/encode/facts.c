#include "encode/facts.h"

#include <search.h>

#include "base/fault.h"
#include "encode/json.h"

enum {
    MEMORY_MAX_MIB = 32,
    /* What is allocated, with malloc's overhead. */
    VALUE_COST = 48,
    KEY_COST = 96,
    CONTAINER_COST = 256,
    DEPTH_MAX = 32 /* values are written and freed by recursion */
};

/* A list or a record. Handle n is the nth. */
typedef struct node {
    json_node *value; /* NULL once its document is saved */
    json_node **end;  /* where its next child goes */
    void *keys;       /* of a record: a tsearch tree of its children's */
    uint32_t document;
    uint32_t depth;
    uint64_t memory; /* of the whole document, if this is one */
} node;

static uint32_t node_count(const fact_store *store) {
    return (uint32_t)(store->nodes.size / sizeof(node));
}

static node *node_at(const fact_store *store, uint32_t handle) {
    return (node *)(void *)store->nodes.data + (handle - 1);
}

static node *find_node(const fact_store *store, uint32_t handle) {
    bool exists =
        handle > 0 && handle <= node_count(store) && node_at(store, handle)->value != NULL;
    return exists ? node_at(store, handle) : NULL;
}

static bool is_container(const rd_fact *fact) {
    return fact->type == RD_FACT_LIST || fact->type == RD_FACT_RECORD;
}

static uint64_t cost_of(const char *key, const rd_fact *fact) {
    uint64_t key_cost = key != NULL ? KEY_COST + strlen(key) : 0;
    uint64_t text_cost = fact->type == RD_FACT_TEXT ? (uint64_t)fact->number + VALUE_COST : 0;
    return key_cost + text_cost + (is_container(fact) ? CONTAINER_COST : VALUE_COST);
}

static int compare_keys(const void *left, const void *right) {
    return strcmp(left, right);
}

/* A record's children have keys, no two alike, and a list's have none. */
static bool attach(node *parent, const char *key, json_node *child) {
    if ((parent->value->type == RD_FACT_RECORD) != (key != NULL)) {
        return false;
    }
    if (key != NULL) {
        char **found = tsearch(child->strings, &parent->keys, compare_keys);
        if (found == NULL || *found != child->strings) {
            return false;
        }
    }
    *parent->end = child;
    parent->end = &child->next;
    return true;
}

/* Without a parent, the fact begins a document. */
static bool add(fact_store *store, uint32_t parent, const char *key, const rd_fact *fact,
                uint32_t *handle) {
    if (!buffer_reserve(&store->nodes, sizeof(node))) {
        return false;
    }
    node *above = find_node(store, parent);
    bool has_place =
        above != NULL ? above->depth < DEPTH_MAX : parent == 0 && fact->type == RD_FACT_RECORD;
    json_node *value = has_place ? json_node_make(key, fact) : NULL;
    if (value == NULL || (above != NULL && !attach(above, key, value))) {
        json_node_free(value);
        return false;
    }
    if (is_container(fact)) {
        *handle = node_count(store) + 1;
        node added = {.value = value,
                      .end = &value->first,
                      .document = above != NULL ? above->document : *handle,
                      .depth = above != NULL ? above->depth + 1 : 0};
        buffer_append(&store->nodes, &added, sizeof added);
    }
    return true;
}

bool facts_add(fact_store *store, uint32_t parent, const char *key, const rd_fact *fact,
               uint32_t *handle, rd_fault *fault) {
    *handle = 0;
    uint64_t cost = cost_of(key, fact);
    if (cost > MEMORY_MAX_MIB * RD_MIB - store->memory) {
        return fault_set(fault, RD_LIMIT, "it holds more facts than fit in %d MiB", MEMORY_MAX_MIB);
    }
    const node *above = find_node(store, parent);
    uint32_t document = above != NULL ? above->document : node_count(store) + 1;
    if (!add(store, parent, key, fact, handle)) {
        return fault_set(fault, RD_CRASH, "the decoder gave a fact that does not fit (key %.60s)",
                         key != NULL ? key : "none");
    }
    store->memory += cost;
    node_at(store, document)->memory += cost;
    return true;
}

bool facts_is_document(const fact_store *store, uint32_t handle) {
    const node *found = find_node(store, handle);
    return found != NULL && found->document == handle;
}

static void leave_key(void *key) {
    (void)key;
}

static void close_node(node *open) {
    tdestroy(open->keys, leave_key);
    *open = (node){0};
}

static void forget(fact_store *store, uint32_t document) {
    store->memory -= node_at(store, document)->memory;
    json_node *root = node_at(store, document)->value;
    for (uint32_t handle = document; handle <= node_count(store); handle++) {
        if (node_at(store, handle)->document == document) {
            close_node(node_at(store, handle));
        }
    }
    json_node_free(root);
    while (node_count(store) > 0 && find_node(store, node_count(store)) == NULL) {
        store->nodes.size -= sizeof(node);
    }
}

void facts_write(fact_store *store, uint32_t document, record_writer *out) {
    json_write_document(out, node_at(store, document)->value);
    forget(store, document);
}

void facts_free(fact_store *store) {
    for (uint32_t handle = 1; handle <= node_count(store); handle++) {
        if (facts_is_document(store, handle)) {
            json_node_free(node_at(store, handle)->value);
        }
        close_node(node_at(store, handle));
    }
    buffer_free(&store->nodes);
    store->memory = 0;
}
