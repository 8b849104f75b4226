warplint(1)

# NAME

warplint - check CUDA launch configurations from the source

# SYNOPSIS

*warplint* [*check*] [_OPTION_...] [_PATH_...]

*warplint* _COMMAND_ [_OPTION_...] [_OPERAND_...]

# DESCRIPTION

*warplint* reports what nvcc lets through: launches that a GPU would refuse,
shared memory over its budget, arrays that spill to local memory, and grids that
miss part of their work. It needs no GPU, CUDA toolkit or build, and runs
nothing from the tree that it checks.

A folder stands for its *.cu* files, then the *.cuh* files that none of them
includes, less what git ignores. A header stands for the files that include it.
The default is the working folder.

Findings go to standard output. Notes, progress, a closing count and a line on
coverage go to standard error.

Code under an *#if* is checked with the macros that it needs, and a finding
names them. *-U* keeps a macro out.

# COMMANDS

*check* [_PATH_...]
	Report findings. This is the default command.

*report* [_PATH_...]
	List every kernel and launch with its memory, shape and occupancy, after the
	ten launches most worth a look. *--sort* _KEY_ gives one table by
	*occupancy*, *shared*, *local* or *registers*. *--kernel* _REGEX_,
	*--max-occupancy* _PERCENT_ and *--min-local* _BYTES_ choose the rows.

*limits* [_PATH_...]
	List, for each entry function, the inputs from which its launches stop working,
	the nearest first. *ranges* in the configuration turn a limit into an error.

*occupancy* [*--block* _N_] [*--registers* _N_] [*--shared* _BYTES_]
	Calculate how many blocks an SM holds, and what limits them. A block is
	written as 256 or 16x16. The bytes are static plus dynamic, as 49152 or 48K.
	Without *--block*, recommend block sizes.

*rules*
	List the rules.

*explain* _RULE_...
	Show a rule's reason, examples and cure.

*targets* [_TARGET_...]
	List the compute capabilities and GPUs, or show the limits of some.

*init*
	Write *.warplint.yaml* and a baseline of today's findings in the working
	folder, so that the next commit passes. Nothing is overwritten.

*lsp* [*--stdio*]
	Run a language server on standard input and output. The option changes
	nothing; some editors pass it.

# OPTIONS

*warplint* _COMMAND_ *--help* lists those that a command takes, and
*warplint --version* prints the version. Flags are also taken as nvcc spells
them, such as *-Idir*, *-std=c++17* and *-arch=sm\_80*.

## Targets

Targets come from the first of: these options, the configuration, the file's
compile command, the build file that lists it. With none, warplint reports what goes
wrong on every capability from 7.5 on.

*--arch* _LIST_
	Compute capabilities, such as sm\_80,sm\_90a or 8.0.

*--gpu* _LIST_
	Named GPUs, such as a100,4090 or a name that nvidia-smi prints. Those that
	*warplint targets* lists add a number of SMs.

*--device* _FILE_
	A GPU of your own, in YAML: *name*, *base* (a capability), *sms*, and any
	limit that differs.

## Sources

*-I*, *--include-path* _DIR_
	Look for headers here.

*-D*, *--define-macro* _NAME_[=_VALUE_]
	Define a macro.

*-U*, *--undefine-macro* _NAME_
	Undefine a macro.

*--std* _STANDARD_
	The C++ standard (c++17).

*--maxrregcount* _N_
	The registers that a thread may use.

*--default-stream* *legacy*|*per-thread*
	As for nvcc.

*-p*, *--compile-commands* _DIR_
	The folder of *compile\_commands.json*, which is otherwise looked for.

*--no-toolkit*
	Ignore an installed CUDA toolkit, and use the built-in headers.

*--ptxas-log* _FILE_
	Take real registers and spills from the log of a build with *-Xptxas -v*.
	A dash is standard input.

*--exclude* _PATTERN_
	Skip these files, even if they are named. Patterns are those of
	*gitignore*(5).

*--stdin-filename* _NAME_
	Check standard input as if it were this file.

## Findings

*--enable* _IDS_, *--disable* _IDS_
	The rules to run, and not to run. Enabled advice becomes a warning.

*--advice*
	Show advice, which never fails a run.

*--fail-on* *error*|*warning*|*never*
	The level that gives exit status 1 (warning).

*--fail-on-unchecked* _KINDS_
	Also give exit status 1 for these gaps in coverage, with commas between:
	*template*, *cut-short*, *unproven*, *not-analysed*, *option*, *not-included*,
	*missing-header* and *search*, for which *all* stands; and *run-time*,
	*sizes-only*, *inactive* and *hip*. *none* overrides the configuration. The
	last line of a run counts them, and *--verbose* lists them.

*--spill-bytes* _N_
	The least total for which local-spill is a warning (256). From 64 bytes up
	to there it is advice.

*--min-occupancy* _PERCENT_
	The bar for low-occupancy (25%).

*--check-macros* _REGEX_
	The names of calls that satisfy unchecked-launch.

*--baseline* _FILE_, *--no-baseline*
	Leave out the findings that this file lists, or ignore the configured one.

*--write-baseline* _FILE_
	Store today's findings, to accept them for now.

*--since* _REV_
	Report only what is new since the branch left this git revision. Findings
	are compared, not lines, and nothing is checked out.

*--affected*
	Also check the files that the named ones affect: the CUDA files that a
	source calls, and the whole tree for a build file or a configuration.

*--fix*
	Apply the fixes that are certain to be safe, and report what is left.

*--diff*
	Print those fixes as a diff, and change nothing.

*--unsafe-fixes*
	With *--fix* or *--diff*, take the suggested edits too. Read them before
	you keep them.

## Output

*--format* _FORMAT_
	For findings: *text*, *concise*, *json*, *sarif*, *github*, *gitlab* or
	*markdown*.
	For tables: *text*, *json* or *markdown*.

*--color* *auto*|*always*|*never*
	When to use colour.

*--statistics*
	Count the findings of each rule, in place of listing them.

*-q*, *--quiet*
	Print only findings and failures.

*-v*, *--verbose*
	Say which flags and targets were chosen, and why.

## Resources

*-j*, *--jobs* _N_
	How many workers to run (one per processor).

*--no-cache*
	Neither read nor write the cache.

*--cache-size* _MB_
	The size that the cache prunes itself to.

*--timeout* _SECONDS_, *--max-memory* _MB_
	The time and memory for one file. A file past either is named, and the
	others are still checked.

# SUPPRESSION

A comment covers the statement on its line, or else the next one. *ignore-file*
may stand anywhere.

```
fill<<<1, 48>>>(out); // warplint: ignore[partial-warp] a reason
// warplint: ignore-file[local-spill]
```

# EXIT STATUS

0
	No finding is at the failing level.

1
	There are findings, or gaps that *--fail-on-unchecked* names.

2
	The run went wrong: usage, configuration, or a file that is unreadable or
	past a limit.

# ENVIRONMENT

*CUDA\_HOME*, *CUDA\_PATH*
	A toolkit whose headers to use. Otherwise it is looked for beside nvcc, in
	/usr/local/cuda and in /opt/cuda.

*XDG\_CACHE\_HOME*
	The cache is the folder *warplint* there (~/.cache). It is safe to delete.

*NO\_COLOR*
	Turns colour off, unless *--color* asks for it.

*GITHUB\_STEP\_SUMMARY*
	A file to which *--format github* adds the findings as Markdown.

# EXAMPLES

```
warplint --gpu a100 src
warplint --since origin/main
warplint occupancy --gpu h100 --block 256 --shared 48K
```

# SEE ALSO

*warplint.yaml*(5), *warplint-rules*(7)
