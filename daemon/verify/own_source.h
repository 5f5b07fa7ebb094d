/* The subject `own-source`: the user's program, then that program patched. See docs/repairs.md.
 *
 * A *candidate* is what a repair prints: {rule, summary, files, flags, env, timing, finding, experiment,
 * wrapper}. */
#ifndef GW_VERIFY_OWN_SOURCE_H
#define GW_VERIFY_OWN_SOURCE_H

#include "verify/task.h"

/* own_source.c: sets the verdict, from the user's program or else from a rule's plan. False, with nothing
 * done, if the request holds no program that may be run. */
bool gw_verify_own_source(gw_task *task);

/* own_source_program.c: the program in the request, or NULL. It has `posted` if it came from a post's code
 * blocks, and `base` if its names are relative to that folder and not to the caller's. */
json_t *gw_own_program(const gw_task *task);

/* own_source_places.c. Only a program from the command line has `places`: {name: the file on the host}. */
void gw_record_place(json_t *program, const char *name, const char *path);
/* Makes a run see these texts, by name, at their places too. */
void gw_overlay_changes(json_t *program, const json_t *files);
/* Adds the sources of the `dev` packages that the program or its run names. */
void gw_add_developed_packages(json_t *program, const json_t *setting, const json_t *run);
/* The folder, of PATH_MAX bytes, that holds every changed file; empty if the program's own does. */
void gw_patch_folder(const json_t *before, const json_t *after, char *folder);

/* own_source_repair.c */
bool gw_has_repair(const gw_task *task, const char *rule, const char *language);
/* Runs the repairs of `diagnoses` on a program and its run: {candidates, checks, failures: [sentence]}.
 * `experiment` is a run or NULL. NULL, with a verdict, if the sandbox broke or a toolchain is missing. */
json_t *gw_repair(gw_task *task, const json_t *program, const json_t *setting, const json_t *run,
                  const json_t *diagnoses, const json_t *experiment);
/* The program with a candidate's changes. */
json_t *gw_apply_candidate(const json_t *program, const json_t *candidate);

/* own_source_watch.c */
/* A cold run, with a limit on time that suits a program whose run `failed` was not under a tool. */
json_t *gw_run_experiment(gw_task *task, const json_t *program, const json_t *setting, const json_t *failed);
/* The program under the tool that reports unchecked errors; NULL if `run` cannot have hidden one. */
json_t *gw_watched(const gw_task *task, const json_t *program, const json_t *run);
void gw_note_watcher(gw_task *task, const json_t *watched);

/* own_source_search.c */
typedef struct {
    gw_task *task;
    const json_t *setting;
    bool needs_gpu;    /* a fix that never uses it does not count */
    json_t *steps;     /* of the fix so far: {summary, diagnosis} */
    json_t *fixed;     /* the program that passed, or that ran out of time */
    json_t *located;   /* the first fault's place, if an experiment found it */
    json_t *tried;     /* digests of programs */
    gw_buf why;        /* how each candidate fell short */
    size_t candidates; /* how many fixes were run */
    bool checks;       /* the program checks a result */
    bool out_of_time;
} gw_search;
typedef enum { GW_MENDED, GW_NOT_MENDED, GW_CONCLUDED } gw_search_end;
/* Tries the repairs of `diagnoses`, and of whatever each fix uncovers. */
gw_search_end gw_search_fix(gw_search *search, const json_t *program, const json_t *run,
                            const json_t *diagnoses);
void gw_search_free(gw_search *search);

/* own_source_result.c */
/* The value of a shared rule expression for a run's output, or NULL. */
json_t *gw_evaluate_run(const gw_task *task, const json_t *run, const char *expression);
/* The verdict `unavailable`, if the run lacked a package or a file. */
bool gw_conclude_if_missing(gw_task *task, const json_t *run);
/* Sets `patch` and `flags`. False, with a verdict, if the sandbox broke. */
bool gw_record_changes(gw_task *task, const json_t *before, const json_t *after);
/* Sets `diagnoses`: `known` with those of the search's steps first. `logged` says that they are the log's. */
void gw_record_diagnoses(const gw_search *search, const json_t *known, bool logged);
/* The entry of `diagnoses` for a rule, or NULL. */
json_t *gw_diagnosis_of(const json_t *diagnoses, const char *rule);
/* Appends a sentence to the result's `note`. */
void gw_add_note(gw_task *task, const char *format, ...) __attribute__((format(printf, 2, 3)));

#endif
