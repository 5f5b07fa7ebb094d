# What the julia.latency and julia.timing rules share.
patterns:
  timing_gpu_words: '\bGPU|GPU(?:Array|Kernel|s?\b)|\bCUDA\b|\bgpu\b|\bCu(?:Array|Matrix|Vector)|@cuda|KernelAbstractions|\bAMDGPU|\bMetal\b|\boneAPI\b|\bRTX ?\d|LuxCUDA|CUBLAS\.|CUDAnative|CUDABackend|CUDA\.|MtlArray|ROCArray|oneArray|@roc |@metal |CuYao|cuDNN|\b[AHV]100\b'
  timing_julia_words: '\b(?:julia|ParallelStencil|Oceananigans|KernelAbstractions|DiffEqGPU|Zygote|Tullio|REPL|TTFX|GPUCompiler|Flux|Lux)\b'
  timing_complaint: '(?i)\b(?:slow|takes? (?:about |over |around |more |almost )?(?:\d|long|forever|ages|half|a (?:minute|while|long))|took (?:about |over )?\d|long time|latency|hangs?\b|sits there|the wait|longer than|(?:much|far) longer|a lot of time|overhead|never gets?|costs? (?:about |\d)|bottleneck|\bdelay|spends? \d|stuck)'
  # The paste offers a change or reports success, and asks for no diagnosis.
  timing_content: 'This (?:PR|pull request) (?:also )?[a-z]+s\b|Test Summary:|tests passed'
  timing_error: 'ERROR: (?:LoadError|[A-Z]\w+(?:Error|Exception)|GPU compilation|Scalar indexing|CUDA error)|NaN found in field'
  timing_failed_check:
    - 'AssertionError: [^\n]{1,200}'
    - 'Test Failed at (?<file>[^\n]{1,300}?):(?<line>\d+)'

let:
  # The source's variables that hold a duration, and those computed from one.
  timing_names: >-
    [m.name for m in matches(code, /(?<name>\w+) ?= ?[^\n=#]{0,30}?(?:@(?:b?elapsed|timed) |\b(?:time|time_ns|now)\(\) ?-)/)] if sources
  timing_rates: >-
    [m.name for m in matches(code, /(?<name>\w+) ?= ?(?<value>[^\n=#]{1,120})/)
     if any([d.name in timing_names for d in matches(m.value, /\/ ?\(?(?<name>\w+)/)])]
  timing_place(x): x if x.line else user_frame or here(julia_started_at)
  timing_line(x): >-
    any([split(s.text, '\n')[int(timing_place(x).line) - 1] for s in sources
         if basename(s.name) == basename(timing_place(x).file) or len(sources) == 1])
  # For a failed check that bounds a duration or a rate: whether the time was too 'long' or too 'short'.
  timing_bound(m): >-
    ('long' if (m.sign == '<') == (not m.over) else 'short') if m.name in timing_names else
    ('short' if m.sign == '<' else 'long') if m.name in timing_rates
  timing_fault(x): >-
    any([timing_bound(m) for m in matches(timing_line(x), /(?<over>\/ ?)?(?<name>\b[A-Za-z_]\w*)(?:\.time)?\)?(?: ?[*\/] ?[\d._e^]+)? ?(?<sign>[<>])/)] +
        [timing_bound({name: m.name, sign: '>' if m.sign == '<' else '<'}) for m in matches(timing_line(x), /(?<sign>[<>])=? ?(?<name>[A-Za-z_]\w*)/)])
    if timing_names and timing_on_gpu
  timing_on_gpu: timing_gpu_words or any([t.on_gpu for t in timings]) or (sources and code ~ /\b(?:CUDA|AMDGPU|Metal|oneAPI)\b/)
  timing_duration(x): >-
    text_around(x, 150, 200) ~ /\b\d[\d.]* ?(?:s|secs?|seconds?|mins?|minutes?|hours?)\b|\b(?:several|few|many|a|an) (?:minute|hour)|\bminutes\b/
  timing_in_julia: is_julia or timing_julia_words or timings
  # A script's output does not show its calls, but its source does, in the same order.
  timing_source_calls: >-
    matches(code, /^[^#\n]*?\K(?:\w+\.)?@(?:time|btime|benchmark) [^\n]+/) if sources
  timing_runs: >-
    [{text: timings[i - 1].text, amount: timings[i - 1].amount + (' seconds' if timings[i - 1].bare else ''),
      bare: timings[i - 1].bare, seconds: timings[i - 1].seconds, number: i,
      allocations: timings[i - 1].allocations, compilation: timings[i - 1].compilation, repeated: timings[i - 1].repeated,
      call: timings[i - 1].call or timing_source_calls[min(i, len(timing_source_calls)) - 1].text}
     for i in range(min(len(timings), 48))] if timings
  timing_body(run): >-
    (run.call ~ /@\w+ (?<body>[\s\S]*?);?(?: ?#[^\n]*)?$/).body
  timing_work(run): (timing_body(run) ~ /^(?:\w+ = )?(?<work>[\s\S]*)/).work
  timing_loads(run): timing_body(run) ~ /^(?:using|import) /
  # A package is loaded once, so each timing of that is from another session.
  timing_repeats(run): >-
    [r for r in timing_runs if r.number > run.number and not r.repeated and not timing_loads(r) and timing_work(r) == timing_work(run)]
  # A second call often compiles a little more.
  timing_settles(run, repeat): repeat.seconds * 10 < run.seconds
  timing_chart(runs): >-
    [{label: 'first call' if i == 1 else 'call ' + i, seconds: runs[i - 1].seconds} for i in range(min(len(runs), 8))]
