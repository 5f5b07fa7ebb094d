title: This GPU lacks a number type that the kernel uses
summary: A kernel or an array uses 128-bit integers, Float16 or BFloat16 on a back end without them.
sources:
  - GPUCompiler.jl, src/metal.jl and src/spirv.jl
  - Metal.jl, src/array.jl
  - https://github.com/JuliaGPU/CUDA.jl/issues/974
  - https://github.com/JuliaGPU/CUDA.jl/issues/2681
  - CUDA.jl 5.9.7 with Julia 1.10.4, real output
patterns:
  helper: '(?<=LLVM error: |LLVM ERROR: )Undefined external symbol "(?<name>__(?:u?(?:div|mod)ti3|mulo?ti[34]|float(?:un)?ti[sd]f|fix(?:uns)?[sd]fti))"'
  array: 'Metal does not support (?<type>U?Int128) values'
let:
  fraction: 'code ~ /[<>=]=? ?\(?\K\d+ ?\/\/ ?\d+|\b\d+ ?\/\/ ?\d+(?=\)? ?[<>=])/'
  type: "it.type or {i128: 'Int128', half: 'Float16', bfloat: 'BFloat16'}[it.reason.callee] or it.reason.callee"
cases:
  - name: kernel
    on: ir_roots
    when: it.cause == 'type' and it.reason.callee ~ /^(i\d+|half|bfloat)$/
    confidence: certain
    title: "{{ ir_function or 'A kernel' }} uses {{ type }}, which this GPU lacks"
    culprit: ir_in(type)
    evidence: [it, it.site, 'it.reason.frames[0]']
    location: ir_location
  - name: helper
    on: helper
    confidence: certain
    title: A kernel needs 128-bit integer arithmetic that the GPU lacks
    culprit: fraction or it.name
    evidence: [it, fraction]
    location: user_location
  - on: array
    confidence: certain
    title: An array of {{ type }} cannot be put on this GPU
    culprit: type
