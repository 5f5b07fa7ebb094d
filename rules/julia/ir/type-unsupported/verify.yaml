# The other cases have no plan: only the Metal and SPIR-V back ends make their check.
- when: case == 'helper' and fraction
  subject: example
  language: julia
  broken: {program: threshold.jl.in, let: {limit: "'1//2'"}}
  fixes:
    - {summary: Compare with a float, program: threshold.jl.in, let: {limit: "'0.5f0'"}}
- when: case == 'helper'
  subject: example
  language: julia
  broken: {program: divide.jl.in, let: {integer: "'Int128'"}}
  fixes:
    - {summary: Use 64-bit integers, program: divide.jl.in, let: {integer: "'Int64'"}}
