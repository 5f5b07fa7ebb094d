/* The search for a fix: try each candidate, and go on from any that uncovers another fault. */
#include "verify/own_source.h"

/* A program that failed, and why. */
typedef struct {
    const json_t *program, *run, *diagnoses;
    const json_t *experiment; /* the run of one, or NULL */
} failure;

static gw_search_end try_repairs(gw_search *search, const failure *failed);

static bool is_new(gw_search *search, const json_t *program) {
    char digest[65];
    json_auto_t *essence =
        json_pack("[OOO?O?]", json_object_get(program, "files"), json_object_get(program, "flags"),
                  json_object_size(json_object_get(program, "env")) ? json_object_get(program, "env") : NULL,
                  json_object_get(program, "wrapper"));
    gw_digest(essence, digest);
    bool seen = gw_listed(search->tried, digest);
    gw_enlist(search->tried, digest);
    return !seen;
}

/* A warm worker is not quite a fresh process, and a very brief context can slip between two looks. */
static json_t *run_candidate(gw_search *search, const json_t *program) {
    gw_task *task = search->task;
    gw_progress(task, "fixing", gw_chars_at(program, "summary"));
    json_t *run = gw_run(task, program, search->setting);
    if (gw_run_passed(run) && search->needs_gpu && !gw_true_at(run, "gpu_used")) {
        json_decref(run);
        run = gw_run_cold(task, program, search->setting);
    }
    json_array_append(json_object_get(task->result, "runs"), run);
    return run;
}

/* The times that a program printed in any form, as time1, time2, ... */
static json_t *times_of(const gw_task *task, const json_t *run) {
    json_t *times = gw_measurements(run);
    json_auto_t *printed = gw_evaluate_run(task, run, "timings");
    GW_EACH (timing, printed) {
        char name[PATH_MAX];
        gw_path(name, "time%zu", timing_index + 1);
        json_object_set(times, name, json_object_get(timing, "seconds"));
    }
    return times;
}

static bool works(gw_search *search, const failure *failed, const json_t *candidate, const json_t *run,
                  const json_t *report, gw_buf *why) {
    if (!gw_run_passed(run)) {
        gw_put_ending(why, run);
        return false;
    }
    if (search->needs_gpu && !gw_true_at(run, "gpu_used")) {
        gw_buf_put(why, "passed without using the GPU");
        return false;
    }
    const json_t *conditions = json_object_get(candidate, "timing");
    if (json_array_size(conditions)) {
        json_t *timings = json_pack("{soso}", "broken", times_of(search->task, failed->run), "fixed",
                                    times_of(search->task, run));
        json_object_set_new(search->task->result, "timings", timings);
        return gw_timing_holds(conditions, timings, why);
    }
    /* Many programs print an error and carry on. */
    GW_EACH (step, search->steps) {
        const char *rule = gw_chars_at(json_object_get(step, "diagnosis"), "rule");
        if (gw_true_at(step, "passed") && gw_diagnosed_as(report, rule)) {
            gw_buf_printf(why, "still printed what is diagnosed as %s", rule);
            return false;
        }
    }
    return true;
}

static bool same_member(const json_t *a, const json_t *b, const char *key) {
    return json_equal(json_object_get(a, key), json_object_get(b, key));
}

static bool is_same_fault(const json_t *before, const json_t *diagnoses) {
    const json_t *after = gw_diagnosis_of(diagnoses, gw_chars_at(before, "rule"));
    return after && same_member(before, after, "culprit") && same_member(before, after, "location") &&
           same_member(before, after, "evidence");
}

/* A fix that works can show more than the output did. The rules then read its `finding` as a last line. */
static json_t *cause_of(const gw_search *search, const failure *failed, const json_t *candidate) {
    const char *finding = gw_chars_at(candidate, "finding");
    json_auto_t *run = *finding ? json_copy((json_t *)failed->run) : NULL;
    json_object_set_new(run, "output", json_sprintf("%s\n%s\n", gw_chars_at(run, "output"), finding));
    json_auto_t *report = run ? gw_diagnose_run(search->task, failed->program, run) : NULL;
    json_t *found = json_array_get(json_object_get(report, "diagnoses"), 0);
    return json_incref(found ? found : gw_diagnosis_of(failed->diagnoses, gw_chars_at(candidate, "rule")));
}

static bool may_run_more(const gw_search *search) {
    return json_array_size(json_object_get(search->task->result, "runs")) < GW_MAX_OWN_RUNS;
}

/* A fix may uncover a fault of which the program says nothing. */
static gw_search_end try_watched(gw_search *search, const json_t *program, const json_t *failed) {
    gw_task *task = search->task;
    json_auto_t *watched = may_run_more(search) ? gw_watched(task, program, failed) : NULL;
    if (!watched)
        return GW_NOT_MENDED;
    gw_put_chars(watched, "role", "experiment");
    json_auto_t *run = gw_run_experiment(task, watched, search->setting, failed);
    if (!run)
        return GW_CONCLUDED;
    json_array_append(json_object_get(task->result, "runs"), run);
    json_auto_t *report = gw_diagnose_run(task, watched, run);
    gw_search_end end =
        try_repairs(search, &(failure){watched, run, json_object_get(report, "diagnoses"), NULL});
    if (end == GW_MENDED)
        gw_note_watcher(task, watched);
    return end;
}

static gw_search_end try_fix(gw_search *search, const failure *failed, const json_t *candidate,
                             const json_t *program) {
    json_auto_t *run = run_candidate(search, program);
    if (!run)
        return GW_CONCLUDED;
    search->candidates++;
    json_t *diagnosis = gw_diagnosis_of(failed->diagnoses, gw_chars_at(candidate, "rule"));
    json_array_append_new(
        search->steps, json_pack("{s:s,s:o,s:b}", "summary", gw_chars_at(candidate, "summary"), "diagnosis",
                                 cause_of(search, failed, candidate), "passed", gw_run_passed(failed->run)));
    json_auto_t *report = gw_diagnose_run(search->task, program, run);
    const json_t *diagnoses = json_object_get(report, "diagnoses");
    GW_AUTO_BUF gw_buf why = GW_BUF(GW_MAX_REASON);
    search->out_of_time = gw_equal(gw_chars_at(run, "stopped"), "time") && !gw_run_passed(failed->run) &&
                          !gw_diagnosis_of(diagnoses, gw_chars_at(candidate, "rule"));
    if (search->out_of_time || works(search, failed, candidate, run, report, &why)) {
        search->fixed = json_copy((json_t *)program);
        return GW_MENDED;
    }
    gw_buf_printf(&search->why, "%sWith \"%s\", the program %s.", search->why.len ? " " : "",
                  gw_chars_at(candidate, "summary"), gw_buf_str(&why).ptr);
    gw_search_end end = GW_NOT_MENDED;
    if (!gw_run_passed(run) && gw_conclude_if_missing(search->task, run))
        end = GW_CONCLUDED;
    else if (!gw_run_passed(run) && !json_array_size(diagnoses))
        end = try_watched(search, program, run);
    else if (!*gw_chars_at(run, "stopped") && !json_array_size(json_object_get(candidate, "timing")) &&
             !is_same_fault(diagnosis, diagnoses))
        end = try_repairs(search, &(failure){program, run, diagnoses, NULL});
    if (end == GW_NOT_MENDED)
        json_array_remove(search->steps, json_array_size(search->steps) - 1);
    return end;
}

static gw_search_end try_experiment(gw_search *search, const failure *failed, const json_t *candidate,
                                    const json_t *program) {
    gw_task *task = search->task;
    gw_progress(task, "reproducing", gw_chars_at(program, "summary"));
    json_auto_t *run = gw_run_experiment(task, program, search->setting, failed->run);
    if (!run)
        return GW_CONCLUDED;
    json_array_append(json_object_get(task->result, "runs"), run);
    json_auto_t *report = gw_diagnose_run(task, program, run), *own = json_array();
    const char *rule = gw_chars_at(candidate, "rule");
    json_t *place = json_object_get(gw_diagnosis_of(json_object_get(report, "diagnoses"), rule), "location");
    if (json_is_object(place) && !json_array_size(search->steps) && !search->located)
        search->located = json_pack("{s:s,s:O}", "rule", rule, "location", place);
    json_array_append(own, gw_diagnosis_of(failed->diagnoses, rule));
    return try_repairs(search, &(failure){failed->program, failed->run, own, run});
}

static bool any_repair(const gw_search *search, const failure *failed) {
    GW_EACH (diagnosis, failed->diagnoses) {
        if (gw_has_repair(search->task, gw_chars_at(diagnosis, "rule"),
                          gw_chars_at(failed->program, "language")))
            return true;
    }
    return false;
}

/* Each rule's best candidate comes before any rule's second. */
static json_t *interleave(const json_t *candidates) {
    json_t *ordered = json_array();
    for (json_int_t round = 0; json_array_size(ordered) < json_array_size(candidates); round++) {
        json_auto_t *counts = json_object();
        GW_EACH (candidate, candidates) {
            const char *rule = gw_chars_at(candidate, "rule");
            json_int_t rank = json_integer_value(json_object_get(counts, rule));
            if (json_object_set_new(counts, rule, json_integer(rank + 1)) != 0 ||
                (rank == round && json_array_append(ordered, candidate) != 0))
                return ordered;
        }
    }
    return ordered;
}

static json_t *experiments_last(const json_t *candidates) {
    json_t *ordered = json_array();
    for (int experiments = 0; experiments < 2; experiments++) {
        GW_EACH (candidate, candidates) {
            if (gw_true_at(candidate, "experiment") == experiments)
                json_array_append(ordered, candidate);
        }
    }
    return ordered;
}

static gw_search_end try_repairs(gw_search *search, const failure *failed) {
    if (!any_repair(search, failed) || !may_run_more(search))
        return GW_NOT_MENDED;
    gw_progress(search->task, "fixing", "writing a repair");
    json_auto_t *answer = gw_repair(search->task, failed->program, search->setting, failed->run,
                                    failed->diagnoses, failed->experiment);
    if (!answer)
        return GW_CONCLUDED;
    if (!json_array_size(search->steps))
        search->checks = gw_true_at(answer, "checks");
    GW_EACH (sentence, json_object_get(answer, "failures")) {
        gw_buf_printf(&search->why, "%s%s", search->why.len ? " " : "", gw_chars(sentence));
    }
    json_auto_t *candidates = interleave(json_object_get(answer, "candidates"));
    json_auto_t *ordered = experiments_last(candidates);
    size_t fixes = 0;
    GW_EACH (candidate, ordered) {
        bool experiment = gw_true_at(candidate, "experiment");
        if (experiment ? failed->experiment || gw_true_at(failed->program, "build_only")
                       : fixes == GW_MAX_CANDIDATES)
            continue;
        json_auto_t *program = gw_apply_candidate(failed->program, candidate);
        if (!may_run_more(search) || !is_new(search, program))
            continue;
        fixes += !experiment;
        gw_search_end end = (experiment ? try_experiment : try_fix)(search, failed, candidate, program);
        if (end != GW_NOT_MENDED)
            return end;
    }
    return GW_NOT_MENDED;
}

gw_search_end gw_search_fix(gw_search *search, const json_t *program, const json_t *run,
                            const json_t *diagnoses) {
    search->steps = json_array();
    search->tried = json_array();
    search->why = GW_BUF(GW_MAX_REASON);
    is_new(search, program);
    return try_repairs(search, &(failure){program, run, diagnoses, NULL});
}

void gw_search_free(gw_search *search) {
    json_decref(search->steps);
    json_decref(search->fixed);
    json_decref(search->located);
    json_decref(search->tried);
    gw_buf_free(&search->why);
}
