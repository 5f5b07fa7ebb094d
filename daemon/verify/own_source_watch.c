/* Runs under a tool. Many CUDA programs check no call's status, and only compute-sanitizer says what failed.
 */
#include "verify/own_source.h"

json_t *gw_run_experiment(gw_task *task, const json_t *program, const json_t *setting, const json_t *failed) {
    json_auto_t *bounded = json_copy((json_t *)program);
    double seconds = GW_EXPERIMENT_SECONDS + 2 * gw_real_at(failed, "seconds");
    if (seconds < task->verifier->limits.seconds)
        json_object_set_new(bounded, "seconds", json_real(seconds));
    return gw_run_cold(task, bounded, setting);
}

json_t *gw_watched(const gw_task *task, const json_t *program, const json_t *run) {
    if (!gw_equal(gw_chars_at(program, "language"), "cuda") || gw_true_at(program, "build_only") ||
        json_array_size(json_object_get(program, "wrapper")) || !gw_true_at(run, "built") ||
        *gw_chars_at(run, "stopped"))
        return NULL;
    /* Such a program often prints nothing, and the rules refuse an empty log. */
    gw_error ignored;
    gw_input input = {.log = gw_cstr(gw_chars_at(run, "command"))};
    json_auto_t *words = gw_rules_evaluate(task->request->rules, NULL, "program_watcher", &input, &ignored);
    json_t *watched = json_array_size(words) ? json_copy((json_t *)program) : NULL;
    json_object_set(watched, "wrapper", words);
    return watched;
}

void gw_note_watcher(gw_task *task, const json_t *watched) {
    gw_add_note(task, "Your program does not report the CUDA error itself, so it ran under %s.",
                gw_chars(json_array_get(json_object_get(watched, "wrapper"), 0)));
}
