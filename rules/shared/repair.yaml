# What keeps a user's program from running in the sandbox, through no fault of its own.
patterns:
  lacked_package:
    - 'ArgumentError: Package (?<name>\w+) not found in current path'
    - 'ArgumentError: Package (?<name>\w+) \S+ is required but does not seem to be installed'
    - 'ModuleNotFoundError: No module named ''(?<name>[\w.]+)'''
  lacked_file:
    - 'SystemError: opening file "(?<name>[^"]{1,200})": No such file'
    - 'could not open file (?<name>\S{1,200})'
    - 'ArgumentError: Cannot open ''(?<name>[^'']{1,200})'': not a file'
    - 'FileNotFoundError: \[Errno 2\] No such file or directory: ''(?<name>[^'']{1,200})'''
    - 'FileNotFoundError: (?<name>\S{1,200}) not found'
    - 'fatal error: (?<name>\S{1,200}): No such file or directory'
  sanitizer_finding: '========= Invalid __(?:global|shared|local)__ (?:read|write|atomic)'

let:
  program_watcher: "['compute-sanitizer', '--error-exitcode', '1']"
  # A stray access that stays inside mapped memory shows only under the tool that found it.
  program_wrapper: program_watcher if sanitizer_finding
  program_lacks: >-
    ('Your program needs the package ' + lacked_package.name + ', which its environment on this host lacks.'
    if lacked_package else
    ('Your program needs the file ' + lacked_file.name + ', which the sandbox does not show. Name source files with --source, and folders of data with --data.'
    if lacked_file))
