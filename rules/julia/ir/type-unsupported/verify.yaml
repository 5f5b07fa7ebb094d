- when: case == 'helper'
  subject: example
  language: julia
  broken: {program: threshold.jl.in, let: {limit: "'1//2'"}}
  fixes:
    - {summary: Compare with a float, program: threshold.jl.in, let: {limit: "'0.5f0'"}}
