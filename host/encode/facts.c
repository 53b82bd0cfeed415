#include "encode/facts.h"

#include <jansson.h>

#include "base/fault.h"
#include "encode/json.h"

enum {
    MEMORY_MAX_MIB = 32,
    /* What jansson allocates, with malloc's overhead. */
    VALUE_COST = 48,
    KEY_COST = 96,
    CONTAINER_COST = 256,
    DEPTH_MAX = 32 /* jansson writes and frees by recursion */
};

/* A list or a record. Handle n is the nth. */
typedef struct node {
    json_t *value; /* NULL once its document is saved */
    uint32_t document;
    uint32_t depth;
    uint64_t memory; /* of the whole document, if this is one */
} node;

void facts_preload(void) {
    json_object_seed(0);
}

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

static json_t *make_value(const rd_fact *fact) {
    switch (fact->type) {
    case RD_FACT_NULL:
        return json_null();
    case RD_FACT_BOOL:
        return json_boolean(fact->number != 0);
    case RD_FACT_NUMBER:
        return json_integer(fact->number);
    case RD_FACT_TEXT:
        return json_stringn(fact->number > 0 ? fact->text : "", (size_t)fact->number);
    case RD_FACT_LIST:
        return json_array();
    case RD_FACT_RECORD:
        return json_object();
    default:
        return NULL;
    }
}

static bool is_container(const rd_fact *fact) {
    return fact->type == RD_FACT_LIST || fact->type == RD_FACT_RECORD;
}

static uint64_t cost_of(const char *key, const rd_fact *fact) {
    uint64_t key_cost = key != NULL ? KEY_COST + strlen(key) : 0;
    uint64_t text_cost = fact->type == RD_FACT_TEXT ? (uint64_t)fact->number + VALUE_COST : 0;
    return key_cost + text_cost + (is_container(fact) ? CONTAINER_COST : VALUE_COST);
}

/* A key is never set twice: that would free a node that still has a handle. */
static bool attach(const node *parent, const char *key, json_t *value) {
    if (key == NULL) {
        return json_array_append(parent->value, value) == 0;
    }
    return json_object_get(parent->value, key) == NULL &&
           json_object_set(parent->value, key, value) == 0;
}

static bool add_document(fact_store *store, const rd_fact *fact, uint32_t *handle) {
    *handle = node_count(store) + 1;
    if (fact->type != RD_FACT_RECORD || !buffer_reserve(&store->nodes, sizeof(node))) {
        return false;
    }
    node document = {.value = json_object(), .document = *handle};
    return buffer_append(&store->nodes, &document, sizeof document);
}

static bool add_child(fact_store *store, const node *parent, const char *key, const rd_fact *fact,
                      uint32_t *handle) {
    node child = {make_value(fact), parent->document, parent->depth + 1, 0};
    bool is_attached = child.depth <= DEPTH_MAX && attach(parent, key, child.value);
    json_decref(child.value);
    if (!is_attached || !is_container(fact)) {
        return is_attached;
    }
    *handle = node_count(store) + 1;
    return buffer_append(&store->nodes, &child, sizeof child);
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
    bool is_added = parent == 0 ? add_document(store, fact, handle)
                                : above != NULL && add_child(store, above, key, fact, handle);
    if (!is_added) {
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

static void forget(fact_store *store, uint32_t document) {
    store->memory -= node_at(store, document)->memory;
    json_decref(node_at(store, document)->value);
    for (uint32_t handle = document; handle <= node_count(store); handle++) {
        if (node_at(store, handle)->document == document) {
            node_at(store, handle)->value = NULL;
        }
    }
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
            json_decref(node_at(store, handle)->value);
        }
    }
    buffer_free(&store->nodes);
    store->memory = 0;
}
