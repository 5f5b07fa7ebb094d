title: Every call compiles again
summary: Each call brings a new function or type, or redefines a method, so the cached kernel is never reused.
sources:
  - Julia 1.10.4 base/timing.jl, for what @time prints
  - GPUCompiler 1.8.2 src/execution.jl, whose cache is keyed by method instance and world age
patterns:
  key_phrase: '\b[Rr]e-?compil(?:es|ing|ations)\b|compiled (?:again|every|each)'
  said: >-
    (?i)\bre-?compil\w+[^.?!]{0,60}?\b(?:every|each|always|again and again|over and over)|\b(?:every|each) (?:\w+ ){0,2}?(?:call|launch|iteration|time ?step|step|run|invocation|epoch)\b[^.?!]{0,60}?\b(?:re-?)?compil(?:es|ed|ing|ation)|compil(?:es|ed|ing) (?:\w+ ){0,3}?(?:on |at |for )?(?:every|each) (?:\w+ )?(?:call|launch|iteration|step|invocation)|\b(?:every|each) time\b[^.?]{0,100}?(?:takes? (?:much |far )longer|\bcompil)|(?:repe\w+|unnecessary|constant|excessive|spurious|spent) re-?compil|kernel cache (?:\w+ ){0,2}?(?:miss|broken|invalidated)|(?:every|each) (?:call|launch)\b[^.?!]{0,80}? in GPUCompiler|keeps? (?:on )?(?:re-?)?compiling|(?:triggers?|causes?) (?:a )?re-?compil
  about_sessions: '(?i)(?:each|every) (?:new |fresh |julia )*session|restart|(?:start|open|launch) julia|run (?:the|my|this|a) (?:script|program|file)|precompil'
  suspect: ['Val\(', '@eval ', 'invokelatest']
let:
  later: timing_repeats(it)
  compiling: "[r for r in later if r.compilation >= 5 and r.seconds >= 0.002]"
  # Before Julia 1.6 @time did not say so, but only the compiler allocates this much on the CPU, and this evenly.
  allocating: "[r for r in later if r.allocations >= 10000 and r.seconds >= 0.02]"
  # Two more runs in a row that cost the same and still compile, whatever follows: often the timings of a good version.
  steady: >-
    [r for r in slice(later, 0, 2) if r.seconds >= 0.01 and r.allocations >= 10000
     and r.allocations < 1.2 * later[0].allocations and later[0].allocations < 1.2 * r.allocations]
  evaluated: code ~ /@eval\b[^\n]*|\beval\([^\n]*|^[^\n#]*\binclude\([^\n]*/ if not code ~ /Stacktrace/
  by_value: code ~ /\bVal[({](?!true|false|:|\d)[^\n]*/
  inner_kernel: code ~ /\b(?:function|for) [^\n]*\n(?:(?!\s*end\s*$)[^\n]*\n){0,12}?\s*(?<line>@(?:kernel|tullio)\b[^\n]*)/
  # A loop's own variable made into a type, or code that is evaluated anew inside a function.
  loop_value: >-
    first([v for v in matches(code, /\bVal\((?<name>\w+)\)/) if v.name in [l.name for l in matches(code, /\bfor (?<name>\w+) (?:in|=) /)]])
  inner_eval: (code ~ /\bfunction [^\n]*\n(?:(?!\s*end\s*$)[^\n]*\n){0,12}?[^\n]*?(?<line>@eval\b[^\n]*)/).line
  anonymous: timing_body(it) ~ /\w+ ?-> ?|\bdo\b/
  new_code: evaluated or by_value or inner_kernel or anonymous
outranks_anywhere: [julia.latency.first-call]
priority: -1
cases:
  - name: measured
    on: timing_runs
    when: timing_on_gpu and compiling and len(compiling) == len(later) and (len(later) > 1 or said or it.call and (new_code or not timing_settles(it, later[0])))
    confidence: "'certain' if len(later) > 1 and it.call else 'likely'"
    culprit: compiling[0].amount + ', ' + compiling[0].compilation + '% compilation time'
    evidence: [compiling, it]
    details: {timings: 'timing_chart([it] + later)'}
  - name: measured
    on: timing_runs
    let: {later: 'slice(timing_repeats(it), 0, 2)'}
    when: timing_on_gpu and len(steady) == 2 and len(compiling) == 2
    confidence: likely
    culprit: compiling[0].amount + ', ' + compiling[0].compilation + '% compilation time'
    evidence: [compiling, it]
    details: {timings: 'timing_chart([it] + later)'}
  - name: allocating
    on: timing_runs
    let: {allocating: steady}
    when: timing_on_gpu and len(steady) == 2 and (said or evaluated ~ /eval/) and not any([r.compilation for r in timing_runs])
    confidence: likely
    culprit: allocating[0].amount
    evidence: [allocating, said or evaluated]
    details: {timings: 'timing_chart([it] + steady)'}
  - name: allocating
    on: timing_runs
    when: timing_on_gpu and said and allocating and len(allocating) == len(later)
    confidence: likely
    culprit: allocating[0].amount
    evidence: [allocating, said]
    details: {timings: 'timing_chart([it] + later)'}
  - name: described
    on: said
    when: timing_on_gpu and timing_in_julia and not timing_error and not near(about_sessions, 100)
    confidence: "'likely' if (timing_complaint or timings or it ~ /^(?:repe|unnec|const|exces|spur|keep)/i) and not proposal and not timing_content else 'possible'"
  - name: code
    on: suspect
    when: timing_complaint and timing_on_gpu and timing_in_julia and not timing_error and not timings and (loop_value or inner_eval)
    confidence: likely
    culprit: loop_value or inner_eval
    evidence: [loop_value or inner_eval, timing_complaint]
  - name: mentioned
    on: key_phrase
    when: julia_gpu_talk and not julia_failure
    last_resort: true
    confidence: possible
    culprit: it
