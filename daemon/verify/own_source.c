/* From the user's program to a verdict: reproduce, search for a fix, or say why a rule's plan ran instead. */
#include "verify/own_source.h"

typedef struct {
    gw_task *task;
    json_t *program, *setting;
    json_t *run, *report;  /* the program as it was submitted, and the diagnosis of that */
    json_t *fruitless;     /* its run under a tool, if that showed no more */
    const json_t *logged;  /* the log's diagnoses */
    const char *rule;      /* the one to verify, or "" while none is known */
    bool timed, needs_gpu; /* as that rule's plan has it */
    gw_buf excuse;         /* why the program gives no verdict; then a plan has to */
} inquiry;

static bool has_verdict(const gw_task *task, const char *verdict) {
    return gw_equal(gw_chars_at(task->result, "verdict"), verdict);
}

/* A rule may have a repair for only some of its cases. The plans of the others say so. */
static bool has_repair(const inquiry *q, const char *rule) {
    if (!gw_has_repair(q->task, rule, gw_chars_at(q->program, "language")))
        return false;
    gw_error ignored;
    json_auto_t *plans = gw_plans(q->task->request->rules, rule, q->task->request->input, &ignored);
    return !json_is_false(json_object_get(json_array_get(plans, 0), "repair"));
}

static void set_rule(inquiry *q, const char *rule) {
    q->rule = rule;
    if (*rule)
        gw_put_chars(q->task->result, "rule", rule);
}

static void read_plan(inquiry *q) {
    gw_error ignored;
    const gw_verify_request *request = q->task->request;
    json_auto_t *plans = *q->rule ? gw_plans(request->rules, q->rule, request->input, &ignored) : NULL;
    const json_t *plan = json_array_get(plans, 0);
    bool compiled = gw_equal(gw_chars_at(q->program, "language"), "cuda");
    bool build_only =
        compiled && !q->task->gpu && (!*q->rule || gw_equal(gw_chars_at(plan, "fails"), "build") || !plan);
    q->timed = json_object_get(plan, "timing");
    q->needs_gpu = !build_only && !json_is_false(json_object_get(plan, "gpu"));
    json_object_set_new(q->program, "gpu", json_boolean(q->needs_gpu || q->task->gpu));
    json_object_set_new(q->program, "build_only", json_boolean(build_only));
    json_object_set_new(q->program, "cold",
                        json_boolean(q->timed || json_object_get(q->program, "arguments")));
}

static bool is_guess(const json_t *diagnosis) {
    return gw_equal(gw_chars_at(diagnosis, "confidence"), "possible");
}

/* The rule that both the log and the run show, or with no log, the run's first. NULL if there is none. */
static const char *shared_rule(const inquiry *q) {
    /* A tool can take minutes to count the faults after those that it has printed. */
    const char *stopped = gw_chars_at(q->run, "stopped");
    if (*stopped && !(gw_equal(stopped, "time") && json_array_size(json_object_get(q->program, "wrapper"))))
        return NULL;
    const char *wanted = q->task->request->rule;
    const json_t *seen = json_object_get(q->report, "diagnoses");
    GW_EACH (diagnosis, json_array_size(q->logged) ? q->logged : seen) {
        const char *rule = gw_chars_at(diagnosis, "rule");
        /* A warning in a run that passed, or a guess that no log shares, counts only if a repair can test it.
         */
        bool doubtful = gw_run_passed(q->run) || (!json_array_size(q->logged) && is_guess(diagnosis));
        if ((!wanted || gw_diagnosed_as(q->task->report, rule) || gw_equal(wanted, rule)) &&
            gw_diagnosed_as(q->report, rule) && (!doubtful || has_repair(q, rule)))
            return rule;
    }
    return NULL;
}

static bool run_as_submitted(inquiry *q, bool cold) {
    /* What only a fresh process shows, only a fresh process can show to be mended. */
    if (cold)
        json_object_set_new(q->program, "cold", json_true());
    json_decref(q->run);
    json_decref(q->report);
    q->run = (cold ? gw_run_cold : gw_run)(q->task, q->program, q->setting);
    if (q->run && q->task->verifier->local && !gw_true_at(q->program, "posted") &&
        gw_equal(gw_chars_at(q->program, "language"), "julia"))
        gw_add_developed_packages(q->program, q->setting, q->run);
    q->report = q->run ? gw_diagnose_run(q->task, q->program, q->run) : NULL;
    return q->run != NULL;
}

static void conclude_unreproduced(inquiry *q) {
    gw_task *task = q->task;
    bool passed = gw_run_passed(q->run);
    if (passed && gw_true_at(q->program, "build_only") && !*q->rule) {
        gw_conclude(task, "unavailable", "Your program builds. Running it needs an NVIDIA GPU, and %s.",
                    gw_chars_at(task->verifier->driver, "problem"));
        return;
    }
    if (!passed && (gw_conclude_if_missing(task, q->run) || !gw_check_host(task, q->program, q->setting)))
        return;
    GW_AUTO_BUF gw_buf how = GW_BUF(GW_MAX_REASON);
    const json_t *first = json_array_get(json_object_get(q->report, "diagnoses"), 0);
    const char *other = gw_chars_at(first, "rule");
    if (passed) {
        gw_buf_put(&how, gw_true_at(q->program, "build_only") ? "built without an error" : "passed");
    } else {
        gw_put_ending(&how, q->run);
        const char *reading = !*other           ? "not recognised"
                              : is_guess(first) ? "only a possible case of "
                                                : "diagnosed as ";
        gw_buf_printf(&how, ", and its output is %s%s", reading, other);
    }
    gw_conclude(task, "not-reproduced", "Your program %s.%s", gw_buf_str(&how).ptr,
                gw_equal(gw_chars_at(q->run, "stopped"), "time") ? " --timeout gives it longer." : "");
}

/* Whether the log came from a tool, which from now on runs the program and each of its fixes. */
static bool adopt_wrapper(inquiry *q) {
    gw_error ignored;
    const gw_verify_request *request = q->task->request;
    if (!gw_equal(gw_chars_at(q->program, "language"), "cuda") || gw_true_at(q->program, "build_only"))
        return false;
    json_auto_t *words = gw_rules_evaluate(request->rules, NULL, "program_wrapper", request->input, &ignored);
    if (!json_array_size(words))
        return false;
    json_object_set(q->program, "wrapper", words);
    gw_add_note(q->task, "The runs were made under %s, as your log was.", gw_chars(json_array_get(words, 0)));
    return true;
}

/* If a tool shows what the program left unchecked, that run stands, and the tool runs each fix too. */
static bool look_closer(inquiry *q) {
    json_auto_t *watched = shared_rule(q) || q->timed ? NULL : gw_watched(q->task, q->program, q->run);
    if (!watched)
        return true;
    inquiry closer = *q;
    closer.program = watched;
    json_auto_t *run = closer.run = gw_run_experiment(q->task, watched, q->setting, q->run);
    if (!run)
        return false;
    json_auto_t *report = closer.report = gw_diagnose_run(q->task, watched, run);
    if (gw_run_passed(run) || !shared_rule(&closer)) {
        q->fruitless = json_incref(run);
        gw_put_chars(run, "role", "experiment");
        return true;
    }
    json_object_update(q->program, watched);
    json_decref(q->run);
    json_decref(q->report);
    q->run = json_incref(run);
    q->report = json_incref(report);
    gw_note_watcher(q->task, watched);
    return true;
}

static bool reproduce(inquiry *q) {
    gw_progress(q->task, "reproducing", "running your program");
    if (!run_as_submitted(q, false) ||
        (!shared_rule(q) && (gw_true_at(q->run, "warm") || adopt_wrapper(q)) && !run_as_submitted(q, true)) ||
        !look_closer(q))
        return false;
    json_array_append(json_object_get(q->task->result, "runs"), q->run);
    json_array_append(json_object_get(q->task->result, "runs"), q->fruitless);
    const char *rule = shared_rule(q);
    if (rule)
        set_rule(q, rule);
    else
        conclude_unreproduced(q);
    return rule != NULL;
}

static void conclude_mended(inquiry *q, const gw_search *search) {
    gw_task *task = q->task;
    GW_AUTO_BUF gw_buf fix = GW_BUF(GW_MAX_REASON);
    GW_EACH (step, search->steps) {
        gw_buf_printf(&fix, "%s%s", step_index ? "; " : "", gw_chars_at(step, "summary"));
    }
    const json_t *first = json_object_get(json_array_get(search->steps, 0), "diagnosis");
    gw_put_chars(task->result, "rule", gw_chars_at(first, "rule"));
    gw_put_chars(task->result, "fix", gw_buf_str(&fix).ptr);
    if (!gw_record_changes(task, q->program, search->fixed))
        return;
    if (search->out_of_time) {
        gw_conclude(
            task, "unavailable",
            "With the patch, your program no longer printed the error, but it was stopped at the limit on "
            "time, %.0f s, before it could pass. --timeout gives it longer.",
            task->verifier->limits.seconds);
        return;
    }
    bool built = gw_true_at(q->program, "build_only");
    if (!search->checks && !built && !json_is_object(json_object_get(task->result, "timings")))
        gw_add_note(task, "Your program checks no result, so this shows that it runs, not that it is right.");
    gw_conclude(task, built ? "compiles" : "confirmed", NULL);
}

static void mend(inquiry *q) {
    const json_t *seen = json_object_get(q->report, "diagnoses");
    json_auto_t *diagnoses = json_pack("[O]", gw_diagnosis_of(seen, q->rule));
    GW_EACH (diagnosis, seen) {
        if (!gw_equal(gw_chars_at(diagnosis, "rule"), q->rule) &&
            (!gw_run_passed(q->run) || gw_diagnosed_as(q->task->report, gw_chars_at(diagnosis, "rule"))))
            json_array_append(diagnoses, diagnosis);
    }
    gw_search search = {.task = q->task, .setting = q->setting, .needs_gpu = q->needs_gpu};
    gw_search_end end = gw_search_fix(&search, q->program, q->run, diagnoses);
    bool logged = json_array_size(q->logged) > 0;
    gw_record_diagnoses(&search, logged ? q->logged : seen, logged);
    if (end == GW_MENDED)
        conclude_mended(q, &search);
    else if (end == GW_NOT_MENDED && !search.candidates)
        gw_buf_printf(&q->excuse,
                      "Your program was run and shows this fault, but no repair applies to it.%s%s",
                      search.why.len ? " " : "", gw_buf_str(&search.why).ptr);
    else if (end == GW_NOT_MENDED && gw_check_host(q->task, q->program, q->setting))
        gw_conclude(q->task, "fix-failed", "%s", gw_buf_str(&search.why).ptr);
    gw_search_free(&search);
}

/* NULL if the verdict must not be remembered: times are measured afresh, and data or a package can change. */
static json_t *cache_key(const inquiry *q) {
    const gw_verifier *verifier = q->task->verifier;
    if (q->timed || gw_true_at(json_object_get(q->setting, "julia"), "changing") ||
        json_array_size(json_object_get(verifier->config, "data")))
        return NULL;
    return json_pack("[soOO?sso]", q->rule, json_deep_copy(q->program), q->setting, q->logged,
                     gw_chars_at(q->task->gpu, "name"), gw_chars_at(verifier->driver, "version"),
                     gw_file_stamp("/proc/self/exe"));
}

/* The rules may have changed since, so what the program printed is diagnosed again. */
static bool recall(inquiry *q, const json_t *key) {
    gw_task *task = q->task;
    json_auto_t *known =
        key && !task->request->fresh ? gw_memo_get(task->verifier, key, GW_VERDICT_SECONDS) : NULL;
    json_auto_t *report =
        known ? gw_diagnose_run(task, q->program, json_array_get(json_object_get(known, "runs"), 0)) : NULL;
    if (!gw_diagnosis_of(json_object_get(report, "diagnoses"), gw_chars_at(known, "rule")))
        return false;
    json_object_update(task->result, known);
    json_object_set_new(task->result, "cached", json_true());
    return true;
}

static void examine(inquiry *q) {
    gw_task *task = q->task;
    read_plan(q);
    gw_lack lack = GW_LACK;
    q->setting = gw_choose(task, q->program, &lack);
    if (!q->setting)
        gw_conclude_lacking(task, &lack, NULL);
    gw_lack_free(&lack);
    json_auto_t *key = q->setting ? cache_key(q) : NULL;
    if (!q->setting || recall(q, key) || !gw_task_enter(task, q->timed))
        return;
    gw_record_machine(task, q->program, q->setting);
    if (reproduce(q))
        mend(q);
    gw_task_leave(task);
    if (key && (has_verdict(task, "confirmed") || has_verdict(task, "compiles")) &&
        !json_is_object(json_object_get(task->result, "timings"))) {
        json_auto_t *known = json_deep_copy(task->result);
        gw_memo_put(task->verifier, key, known);
    }
}

/* With no log, the plan is built from what the program printed. */
static void use_plan(inquiry *q) {
    gw_verify_request request = *q->task->request;
    gw_input input = *request.input;
    gw_task plain = gw_task_begin(q->task->verifier, &request);
    bool logged = json_array_size(q->logged) > 0;
    if (!logged)
        input.log = gw_cstr(gw_chars_at(q->run, "output"));
    request.input = &input;
    plain.report = logged ? q->task->report : q->report;
    gw_put_chars(plain.result, "rule", q->rule);
    gw_verify_rule(&plain, q->rule);
    /* A host that can run neither has said why already. */
    if (q->setting || !has_verdict(q->task, "unavailable") || !has_verdict(&plain, "unavailable")) {
        bool ran = !has_verdict(&plain, "unavailable") && !has_verdict(&plain, "error");
        if (ran)
            gw_add_note(&plain, "%s", gw_buf_str(&q->excuse).ptr);
        else
            json_object_set_new(
                plain.result, "reason",
                json_sprintf("%s %s", gw_buf_str(&q->excuse).ptr, gw_chars_at(plain.result, "reason")));
    }
    json_object_update(q->task->result, plain.result);
    json_decref(plain.result);
}

static bool any_repair(const inquiry *q) {
    GW_EACH (diagnosis, q->logged) {
        if (has_repair(q, gw_chars_at(diagnosis, "rule")))
            return true;
    }
    return false;
}

bool gw_verify_own_source(gw_task *task) {
    inquiry q = {.task = task,
                 .program = gw_own_program(task),
                 .logged = json_object_get(task->report, "diagnoses"),
                 .excuse = GW_BUF(2 * GW_MAX_REASON)};
    const char *wanted = task->request->rule;
    if (!q.program || (wanted && !gw_diagnosis_of(q.logged, wanted))) {
        json_decref(q.program);
        return false;
    }
    set_rule(&q, wanted ? wanted : gw_chars_at(json_array_get(q.logged, 0), "rule"));
    gw_put_chars(task->result, "subject", "own-source");
    if (*q.rule && !any_repair(&q))
        gw_buf_put(&q.excuse, "This rule has no repair for your program, so that was not run.");
    else
        examine(&q);
    /* The code in a post is often only a part of the program. */
    bool partial = gw_true_at(q.program, "posted") && !json_is_string(json_object_get(task->result, "fix")) &&
                   (has_verdict(task, "not-reproduced") || has_verdict(task, "unavailable"));
    if (*q.rule && !q.excuse.len && (partial || !q.setting))
        gw_buf_printf(&q.excuse, "Your own code gave no verdict. %s", gw_chars_at(task->result, "reason"));
    if (q.excuse.len)
        use_plan(&q);
    json_t *owned[] = {q.program, q.setting, q.run, q.report, q.fruitless};
    for (size_t i = 0; i < GW_COUNT(owned); i++)
        json_decref(owned[i]);
    gw_buf_free(&q.excuse);
    return true;
}
