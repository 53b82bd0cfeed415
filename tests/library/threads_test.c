/* Sessions side by side, cancelling, and what the library leaves of its caller's process. */
#include <glob.h>
#include <pthread.h>
#include <retrodec/bytes.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/wait.h>
#include <unistd.h>

#include "library/rig.h"

enum { THREADS = 4, ROUNDS = 25 };

static const char *const paths[] = {CORPUS "dos/LEVEL.PCX", CORPUS "voc/ADPCM4.VOC",
                                    CORPUS "xge/HILLS.TMF", CORPUS "dos/FAREWELL.BIN"};
static harvest expected[RD_COUNT(paths)];
static atomic_int matches;

static void decode_into(retrodec_session *session, size_t index, harvest *crop) {
    retrodec_input input = retrodec_path(paths[index]);
    retrodec_request request = harvest_request(crop);
    retrodec_decode(session, &input, &request);
}

static void *decode_all(void *library) {
    retrodec_session *session = retrodec_session_open(library);
    harvest found = {0};
    for (size_t i = 0; i < ROUNDS; i++) {
        decode_into(session, i % RD_COUNT(paths), &found);
        matches += harvests_match(&expected[i % RD_COUNT(paths)], &found);
    }
    harvest_free(&found);
    retrodec_session_close(session);
    return NULL;
}

static void *open_and_decode_all(void *config) {
    retrodec *library = retrodec_open(config, NULL);
    if (library != NULL) {
        decode_all(library);
    }
    retrodec_close(library);
    return NULL;
}

static void run_threads(void *(*work)(void *), void *argument) {
    pthread_t threads[THREADS];
    matches = 0;
    for (size_t i = 0; i < THREADS; i++) {
        assert_int_equal(pthread_create(&threads[i], NULL, work, argument), 0);
    }
    for (size_t i = 0; i < THREADS; i++) {
        pthread_join(threads[i], NULL);
    }
    assert_int_equal(matches, THREADS * ROUNDS);
}

TEST(threads_share_a_library) {
    for (uint32_t flags = 0; flags <= RETRODEC_IN_PROCESS; flags++) {
        rig shared = rig_open(flags);
        run_threads(decode_all, shared.library);
        rig_close(&shared);
    }
}

TEST(threads_have_a_library_each) {
    run_threads(open_and_decode_all, NULL);
}

static void *cancel_soon(void *session) {
    enum { MICROSECONDS = 20 * 1000 }; /* it is usually under way by then, but need not be */
    usleep(MICROSECONDS);
    retrodec_cancel(session);
    return NULL;
}

static void assert_is_cancelled(retrodec_input endless) {
    rig own = rig_open(0);
    pthread_t canceller;
    assert_int_equal(pthread_create(&canceller, NULL, cancel_soon, own.session), 0);
    assert_failure(retrodec_decode(own.session, &endless, NULL), RETRODEC_CANCELLED, "cancelled");
    pthread_join(canceller, NULL);

    retrodec_input sound = retrodec_path(paths[1]);
    assert_failure(retrodec_decode(own.session, &sound, NULL), RETRODEC_CANCELLED, "cancelled");
    assert_false(retrodec_feed(own.session, "x", 1));
    rig_close(&own);
}

TEST(a_decoder_that_spins_is_cancelled) {
    assert_is_cancelled(rogue("ROGUE spin"));
}

TEST(a_silent_pipe_is_cancelled) {
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    assert_is_cancelled(retrodec_descriptor(ends[0], NULL));
    close(ends[0]);
    close(ends[1]);
}

static bool take_one(void *count, const retrodec_artifact *artifact, const void *bytes,
                     size_t size) {
    (void)artifact;
    (void)bytes;
    (void)size;
    ++*(int *)count;
    return false;
}

TEST(a_callback_stops_only_its_own_call) {
    for (uint32_t flags = 0; flags <= RETRODEC_IN_PROCESS; flags++) {
        rig own = rig_open(flags);
        int count = 0;
        retrodec_input input = rogue("ROGUE scatter");
        const retrodec_request request = {
            .struct_size = sizeof request, .context = &count, .artifact = take_one};
        assert_failure(retrodec_decode(own.session, &input, &request), RETRODEC_CANCELLED, "");
        assert_int_equal(count, 1);
        input = retrodec_path(paths[0]);
        assert_int_equal(retrodec_decode(own.session, &input, NULL)->status, RETRODEC_OK);
        rig_close(&own);
    }
}

typedef struct footprint {
    size_t descriptors;
    void (*handlers[NSIG])(int);
} footprint;

static footprint take_footprint(void) {
    glob_t found;
    assert_int_equal(glob("/proc/self/fd/*", 0, NULL, &found), 0);
    footprint taken = {.descriptors = found.gl_pathc};
    globfree(&found);
    for (int number = 1; number < NSIG; number++) {
        struct sigaction action = {0};
        sigaction(number, NULL, &action);
        taken.handlers[number] = action.sa_handler;
    }
    return taken;
}

TEST(no_descriptor_handler_or_child_is_left) {
    footprint before = take_footprint();
    rig own = rig_open(0);
    retrodec_input input = rogue("ROGUE crash");
    retrodec_decode(own.session, &input, NULL);
    decode_all(own.library);
    assert_memory_equal(before.handlers, take_footprint().handlers, sizeof before.handlers);
    rig_close(&own);
    assert_int_equal(take_footprint().descriptors, before.descriptors);
    assert_int_equal(waitpid(-1, NULL, WNOHANG), -1);
}

TEST(a_host_may_ignore_its_children) {
    signal(SIGCHLD, SIG_IGN);
    rig own = rig_open(0);
    retrodec_input input = rogue("ROGUE crash");
    assert_failure(retrodec_decode(own.session, &input, NULL), RETRODEC_CRASH, "the decoder");
    rig_close(&own);
    signal(SIGCHLD, SIG_DFL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_share_a_library),
        cmocka_unit_test(threads_have_a_library_each),
        cmocka_unit_test(a_decoder_that_spins_is_cancelled),
        cmocka_unit_test(a_silent_pipe_is_cancelled),
        cmocka_unit_test(a_callback_stops_only_its_own_call),
        cmocka_unit_test(no_descriptor_handler_or_child_is_left),
        cmocka_unit_test(a_host_may_ignore_its_children),
    };
    rig first = rig_open(0);
    for (size_t i = 0; i < RD_COUNT(paths); i++) {
        decode_into(first.session, i, &expected[i]);
    }
    rig_close(&first);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
