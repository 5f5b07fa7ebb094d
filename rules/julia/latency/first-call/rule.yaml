title: The first call is slow because it compiles
summary: Julia compiles the host code and the kernels at the first call in each session; later calls reuse them.
sources:
  - Julia 1.10.4 base/timing.jl, for what @time prints
  - CUDA.jl 5.9.7 on Julia 1.10.4, real output
links: [https://cuda.juliagpu.org/stable/development/profiling/]
patterns:
  key_phrase: 'compilation time|compile[- ]times?|\bTTF[XPK]\b|time.to.first|warm(?:ed)?[- ]?up|[Ss]ysimage|start-?up time'
  first_time: '(?i)\b(?:first|1st|initial) (?!(?<=my first )(?:kernel|time) (?:with|using|in)\b)(?:\w+ ){0,2}?(?:run|call|time|launch|step|iteration|execution|invocation|epoch|batch|gradient|use|solve|pass|kernel|evaluation|one|broadcast|operation)\b|time.to.first|\bTTF[XPK]\b'
  later_fast: >-
    (?i)\b(?:second|2nd|later|subsequent|following|next|repeat\w*|re-?run\w*|again|afterwards?|after that|from then on|the rest)\b[^.?!]{0,90}?\b(?:quick|fast|instant|milli|micro|fine\b|\d ?[mμµu]s\b|a fraction|no time|under a second)|\b(?:quick|fast|instant)\w*\b[^.?!]{0,50}?\b(?:repeat|second time|again|re-?run|afterwards|after that)|\bsecond (?:time|run|call):|\bwarmed[- ]up|once (?:it(?:'s| is| has)? )?(?:running|started|compiled|warm\w*)[^.?!]{0,40}?\b(?:quick|fast|fine)|(?:each|every) (?:time I (?:re)?start|restart|new session|fresh session)
  slow_start: >-
    (?i)\bcompil(?:e|ation|ing) (?:times?|latency|takes|took|is (?:\w+ )?slow)|(?:minutes?|seconds?|hours?|long(?:er)?|forever) (?:just )?(?:to compile|compiling)|\b(?:start-?up|warm-?up|load(?:ing)?) (?:time|latency|cost)|(?:minutes?|seconds) (?:before|until) [^.?!]{0,60}?\b(?:starts?|begins?)\b|\balready (?:run|ran|compiled|warm)
  first_step: 'initial time step complete \((?<amount>(?<number>[\d.]+) (?<unit>second|minute|hour)s?)\)'
let:
  # A training or time loop's own log, with one duration a line.
  logged: >-
    [m for m in matches(paste, /\b(?:epoch|iter\w*|step|run)\W{1,4}\d+\b[^\n]{0,100}?(?<amount>(?<number>\d+\.\d+) ?s(?:ec\w*)?)\b/i)]
  # Times that the writer noted beside the calls.
  noted: matches(paste, /@(?:time|elapsed) [^\n#]{1,100}# ?~?\d[\d.]* ?(?:s|ms)/)
  later: timing_repeats(it)
  fastest: first(sorted(later, 'seconds'))
  still_compiles: fastest.compilation >= 5
  compiles: it.compilation or it.allocations >= 200000 or it.bare and it.seconds > max(0.5, 20 * fastest.seconds) and fastest
  # Beside an error, "the first time" is often about that error. A slow start and a quick repeat are a problem of their own.
  told_in_full: near(timing_complaint, 200) and near(later_fast, 300) ~ /quick|fast|instant|milli|micro|\d ?[mμµu]s\b/i
  worried: timing_complaint or not timing_error
  # Of several calls that ran once each, the one on the GPU; failing that, the slowest.
  gpu_run: >-
    first([r for r in timing_runs if r.call ~ /GPU|gpu|CUDA|[Cc]u[A-Z(]|_d\b|\bd_/ and r.seconds >= 0.5]) or
    last(sorted(timing_runs, 'seconds'))
priority: -1
cases:
  - name: loading
    on: timing_runs
    when: timing_on_gpu and worried and it.seconds >= 3 and timing_body(it) ~ /^(?:using|import) [\w, ]{1,60}$/ and every([timing_loads(r) for r in timing_runs]) and it == last(sorted(timing_runs, 'seconds'))
    confidence: "'likely' if timing_complaint else 'possible'"
    title: Loading the package is slow in each new session
    culprit: it.amount
    evidence: [it, it.call]
  - name: measured
    on: timing_runs
    when: >-
      timing_on_gpu and worried and not it.repeated and it.seconds >= 0.05 and compiles and
      fastest.seconds * 3 < it.seconds and (not still_compiles or len(later) == 1 and timing_settles(it, fastest))
    confidence: "'certain' if (it.compilation or it.allocations > 100 * fastest.allocations) and not still_compiles else 'likely'"
    culprit: it.amount + (', ' + it.compilation + '% compilation time' if it.compilation else '')
    evidence: [it, fastest, it.call]
    details: {timings: 'timing_chart([it] + later)'}
  - name: once
    on: timing_runs
    when: timing_on_gpu and worried and it == gpu_run and not timing_loads(it) and not it.repeated and it.seconds >= 0.5 and compiles and not later
    confidence: "'likely' if timing_complaint or it.compilation >= 50 and not timing_content else 'possible'"
    title: This time includes compilation, since the call ran only once
    culprit: it.amount + (', ' + it.compilation + '% compilation time' if it.compilation else '')
    evidence: [it, it.call]
    details: {timings: 'timing_chart([it])'}
  # The runs are of different things, but the compiling ends.
  - name: share
    outranks_anywhere: [cuda.latency.ptx-jit]
    on: timing_runs
    when: timing_on_gpu and worried and it.compilation >= 50 and it.seconds >= 1 and not last(timing_runs).compilation >= 5 and not timing_content
    confidence: likely
    culprit: it.amount + ', ' + it.compilation + '% compilation time'
    evidence: [it, it.call]
    details: {timings: 'timing_chart([it])'}
  - name: step
    outranks_anywhere: [cuda.latency.ptx-jit]
    on: first_step
    when: timing_on_gpu and not timing_error and not invalid_ir and (it.unit != 'second' or num(it.number) >= 10)
    confidence: "'likely' if timing_complaint else 'possible'"
    title: The first time step is slow because it compiles
    culprit: it.amount
  - name: logged
    on: first_time
    when: timing_on_gpu and timing_in_julia and not timing_error and num(logged[0].number) > max(1, 5 * num(logged[1].number)) and logged[1]
    confidence: likely
    culprit: logged[0].amount
    evidence: ['logged[0]', 'logged[1]', it]
  - name: described
    on: first_time
    when: >-
      timing_on_gpu and timing_in_julia and (near(timing_complaint, 400) or near(later_fast, 300)) and
      (not timing_error or told_in_full)
    confidence: "'likely' if later_fast or it ~ /time.to|TTF/i or (slow_start or noted[1]) and timing_duration(it) else 'possible'"
    evidence: [it, later_fast, timing_complaint]
  - name: described
    on: slow_start
    when: timing_on_gpu and timing_in_julia and not timings and not timing_error and not first_time and near(timing_complaint, 300)
    confidence: "'likely' if timing_duration(it) and not proposal and not timing_content else 'possible'"
    evidence: [it, timing_complaint]
  - name: checked
    on: timing_failed_check
    when: timing_fault(it) == 'long'
    confidence: possible
    title: A time that your program checks may include compilation
    culprit: trim(timing_line(it))
    location: '{file: timing_place(it).file, line: int(timing_place(it).line)}'
  - name: mentioned
    on: key_phrase
    when: julia_gpu_talk and not julia_failure
    last_resort: true
    confidence: possible
    culprit: it
