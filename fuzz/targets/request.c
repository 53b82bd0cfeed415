/* One line from a client of the daemon. It is parsed and checked, and never carried out. */
#include "daemon/request.h"

#include "harness/seeds.h"
#include "harness/verdict.h"
#include "targets/targets.h"

static const char catalog_text[] = "[{\"id\": \"toy\", \"options\": [{\"name\": \"mode\"}]}]";

static bool is_anchored(const client_request *request, const char *path) {
    return path == NULL || path[0] == '/' || request->directory != NULL;
}

static bool is_anchored_input(const client_request *request, const char *path) {
    return is_anchored(request, path) || strcmp(path, STANDARD_INPUT_PATH) == 0;
}

/* No path may depend on the daemon's own working folder. */
static void check_accepted(const client_request *request) {
    const run_settings *settings = &request->settings;
    VERIFY(request->op < OP_COUNT && request->target != NULL);
    VERIFY(request->directory == NULL || request->directory[0] == '/');
    VERIFY(is_anchored(request, settings->output));
    VERIFY(is_anchored_input(request, settings->files_from));
    for (const char *path = NULL; (path = buffer_next_string(&settings->paths, path)) != NULL;) {
        VERIFY(is_anchored_input(request, path));
    }
    VERIFY(settings->depth <= DEPTH_MAX && settings->shard <= settings->shard_count);
    VERIFY(!request->is_inline || (request->op == OP_DECODE && settings->output == NULL));
    for (size_t i = 0; i < request->companion_count; i++) {
        VERIFY(strchr(request->companions[i].name, '/') == NULL);
    }

    json_t *catalog = json_loads(catalog_text, 0, NULL);
    rd_fault fault = {0};
    VERIFY(settings_check(settings, catalog, &fault) == (fault.kind == RD_OK));
    json_decref(catalog);
}

static void check_request(rd_span line) {
    client_request request;
    rd_fault fault = {0};
    if (request_parse(&request, line, &fault)) {
        VERIFY(fault.kind == RD_OK);
        check_accepted(&request);
    } else {
        VERIFY((fault.kind == RD_BAD_OPTION || fault.kind == RD_LIMIT) && fault.message[0] != '\0');
    }
    VERIFY(json_is_null(request.id) || json_is_number(request.id) || json_is_string(request.id));
    request_free(&request);
}

static const char *const seed_lines[] = {
    "{'id':1,'op':'ping'}",
    "{'id':'b','op':'cancel','target':1}",
    "{'id':2,'op':'decode','path':'/in','output':'/out','format':'toy','opt':{'mode':3}}",
    "{'id':3,'op':'decode','directory':'/d','paths':['a',{'base64':'Yv8='}],'output':'o'}",
    "{'id':4,'op':'identify','data':'Uk5DAQ==','name':'a.rnc','depth':2,'jobs':1,'no_cache':true}",
    "{'id':5,'op':'decode','files_from':'/l','output':'/o','shard':'1/4','limit':['time=3']}",
    "{'id':6,'op':'decode','path':'-','only':'toy,a','carve':true,'gallery':true,'isolate':'file'}",
    "{'id':7,'op':'decode','inline':true,'data':'','name':'a','companions':{'B':'Aw==','C':''}}",
    "{'id':8,'op':'decode','inline':true,'path':'/in','kind':['pictures'],'depth':1,'update':true}",
    "{'id':9,'op':'identify','inline':1,'data':'','companions':['B']}",
};

static void write_seeds(const fuzz_target *target, const char *folder) {
    (void)target;
    for (size_t i = 0; i < RD_COUNT(seed_lines); i++) {
        buffer seed = {0};
        seed_put_json(&seed, seed_lines[i]);
        seed_add(folder, seed);
    }
}

const fuzz_target request_target = {
    .name = "request", .family = "host", .check = check_request, .write_seeds = write_seeds};
