/* The writer of facts, against jansson. */
#include "encode/facts.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#include "support/cmocka_all.h"
#include "support/rng.h"

static const rd_fact record = {.type = RD_FACT_RECORD};
static const rd_fact list = {.type = RD_FACT_LIST};

/* Gives whether the fact was taken; a container's handle is left in `last_handle`. */
static uint32_t last_handle;
static bool add(fact_store *store, uint32_t parent, const char *key, rd_fact fact) {
    return facts_add(store, parent, key, &fact, &last_handle, &(rd_fault){0});
}

static uint32_t begin(fact_store *store, uint32_t parent, const char *key, rd_fact fact) {
    assert_true(add(store, parent, key, fact));
    return last_handle;
}

static void expect_text(fact_store *store, uint32_t document, json_t *expected) {
    static uint8_t batch[RECORD_BATCH_MAX];
    const job_port port = {.batch = batch};
    record_writer out = writer_start(&port);
    facts_write(store, document, &out);
    char *text = json_dumps(expected, JSON_INDENT(2));
    assert_int_equal(out.artifact_size, strlen(text) + 1);
    assert_memory_equal(batch + out.used - out.artifact_size, text, strlen(text));
    free(text);
    json_decref(expected);
}

static void texts_are_checked_and_escaped_as_jansson_does(void **state) {
    (void)state;
    static const uint8_t edges[] = {0x7F, 0x80, 0x8F, 0x90, 0x9F, 0xA0, 0xBF, 0xC0, 0xC1,
                                    0xC2, 0xE0, 0xED, 0xEF, 0xF0, 0xF4, 0xF5, 0xF8};
    rng random = {1};
    fact_store store = {0};
    for (int round = 0; round < 40000; round++) {
        char text[4];
        uint32_t size = rng_below(&random, sizeof text + 1);
        for (size_t i = 0; i < size; i++) {
            text[i] = (char)(rng_chance(&random, 80) ? edges[rng_below(&random, sizeof edges)]
                                                     : rng_below(&random, 128));
        }
        uint32_t document = begin(&store, 0, NULL, record);
        json_t *expected = json_object();
        bool is_valid = json_object_set_new(expected, "a", json_stringn(text, size)) == 0;
        rd_fact fact = {.type = RD_FACT_TEXT, .text = text, .number = size};
        assert_int_equal(add(&store, document, "a", fact), is_valid);
        expect_text(&store, document, expected);
    }
    facts_free(&store);
}

static void containers_fill_in_any_order_and_refuse_what_does_not_fit(void **state) {
    (void)state;
    fact_store store = {0};
    uint32_t document = begin(&store, 0, NULL, record);
    uint32_t items = begin(&store, document, "items", list);
    uint32_t unsaved = begin(&store, 0, NULL, record);
    begin(&store, document, "", record);
    begin(&store, items, NULL, list);
    assert_true(add(&store, items, NULL, (rd_fact){.type = RD_FACT_NUMBER, .number = INT64_MIN}));
    assert_true(add(&store, items, NULL, (rd_fact){.type = RD_FACT_BOOL, .number = 2}));
    assert_true(add(&store, document, "no\nthing", (rd_fact){.type = RD_FACT_NULL}));

    assert_false(add(&store, document, "items", list));
    assert_false(add(&store, document, NULL, list));
    assert_false(add(&store, document, "\xFF", list));
    assert_false(add(&store, items, "key", list));
    assert_false(add(&store, items, NULL, (rd_fact){.type = 99}));
    assert_false(add(&store, 0, NULL, list));
    expect_text(&store, document,
                json_pack("{s[[]Ib]s{}sn}", "items", (json_int_t)INT64_MIN, 1, "", "no\nthing"));
    assert_false(add(&store, items, NULL, list));
    assert_true(add(&store, unsaved, "items", list));
    facts_free(&store);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(texts_are_checked_and_escaped_as_jansson_does),
        cmocka_unit_test(containers_fill_in_any_order_and_refuse_what_does_not_fit)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
