warplint(1)

# NAME

warplint - find faults in CUDA launches and kernels, from the source

# SYNOPSIS

*warplint* [*check*] [_OPTION_...] [_PATH_...]

*warplint* _COMMAND_ [_OPTION_...] [_OPERAND_...]

# DESCRIPTION

*warplint* holds every CUDA launch against its kernel. It works out the grid,
the block and the arguments, and runs a block of the kernel under those values.
So it finds overruns, races and missing guards, and gives a counter-example for
each. It also finds launches that a GPU would refuse, and some that waste it. It
needs no GPU, CUDA toolkit or build, and runs nothing from the code that it
checks.

With no _PATH_, it checks the current folder. A folder stands for the CUDA files
in it that git does not ignore. A header stands for the files that include it.
Flags and targets come from *compile\_commands.json* or from the build files.
Code under an *#if* is checked too, with the macros that it needs.

A finding has one of three levels. An *error* is proven, with values that the
source supplies. A *warning* means that the code contradicts itself on an
ordinary input, or is almost surely a mistake. *Advice* is true but often
intended, and is shown only on request.

Findings go to standard output. Progress, remarks and two closing lines go to
standard error. The last line gives the coverage, which says how much of the
code was checked.

# COMMANDS

*check* [_PATH_...]
	Report findings. This is the default command.

*report* [_PATH_...]
	List every kernel and launch with its memory, shape and occupancy. The ten
	launches that are most worth a look come first.

*limits* [_PATH_...]
	List, for each entry function, the inputs from which its launches stop
	working. See *RANGES* for how to make such a limit fail the check.

*occupancy*
	Recommend a block size. With *--block*, calculate how many such blocks a
	multiprocessor holds, and what limits them.

*rules*
	List the rules.

*explain* _RULE_...
	Show a rule's reason, examples and cure.

*targets* [_TARGET_...]
	List the compute capabilities and GPUs, or show the limits of some.

*init*
	Write *.warplint.yaml* and a baseline of today's findings in the current
	folder, so that only new findings fail. Nothing is overwritten.

*lsp* [*--stdio*]
	Run a language server on standard input and output. The option changes
	nothing; some editors pass it.

# OPTIONS

*warplint* _COMMAND_ *--help* lists those that a command takes, and
*warplint --version* prints the version. Flags are also taken as nvcc spells
them, such as *-Idir*, *-std=c++17* and *-arch=sm\_80*.

## Targets

Targets are the GPUs to check for. They come from the first of these that names
any: the options, the configuration, the file's compile command, the build file,
and a build log. With none, warplint reports what goes wrong on every capability
from 7.5 on.

*--arch* _LIST_
	Compute capabilities, such as sm\_80,sm\_90a or 8.0.

*--gpu* _LIST_
	Named GPUs, such as a100,4090 or a name that nvidia-smi prints. For those
	that *warplint targets* lists, the number of multiprocessors is known too.

*--device* _FILE_
	A YAML file that describes a GPU of your own. It has the keys *name*, *base*
	(a capability) and *sms*, and any limit that differs from the base.

## Sources

*-I*, *--include-path* _DIR_
	Look for headers in this folder, as in -I third\_party/include.

*-D*, *--define-macro* _NAME_[=_VALUE_]
	Define a macro, as in -D BLOCK=128.

*-U*, *--undefine-macro* _NAME_
	Undefine a macro, and so leave out the code that needs it, as in -U USE\_MPI.

*--std* _STANDARD_
	The C++ standard, such as c++20. The default is that of the build, or c++17.

*--maxrregcount* _N_
	The registers that a thread may use, such as 64.

*--default-stream* *legacy*|*per-thread*
	The kind of the default stream, as for nvcc.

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
	Turn rules on or off, as in --disable partial-warp,local-spill. Advice that
	you enable becomes a warning.

*--advice*
	Show advice, which never fails a run. Text has one entry for each function
	and rule.

*--fail-on* *error*|*warning*|*never*
	The level that gives exit status 1. The default is *warning*.

*--fail-on-unchecked* _KINDS_
	Also give exit status 1 for these gaps in coverage, such as
	missing-header,option. *all* stands for *template*,
	*cut-short*, *unproven*, *not-analysed*, *option*, *not-included*,
	*missing-header*, *search* and *failed-file*.
	The other kinds are *run-time*, *sizes-only*,
	*inactive* and *hip*. *none* overrides the configuration. *--verbose* lists
	the gaps of a run.

*--spill-bytes* _N_
	The size from which local-spill and param-local-copy are warnings. The
	default is 256. From 64 bytes up to that size, they are advice.

*--min-occupancy* _PERCENT_
	The occupancy below which low-occupancy fires. The default is 25%.

*--check-macros* _REGEX_
	The names of your own calls that check a launch, for unchecked-launch.

*--baseline* _FILE_, *--no-baseline*
	Leave out the findings that this file lists, or ignore the configured one.

*--write-baseline* _FILE_
	Store today's findings, to accept them for now.

*--since* _REV_
	Report only what is new since the branch left this git revision. Findings
	are compared, not lines, and nothing is checked out. Limits that the change
	adds or lowers are shown as advice.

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
	For the other commands: *text*, *json* or *markdown*.

*--color* *auto*|*always*|*never*
	When to use colour. The default is *auto*, which uses it in a terminal.

*--statistics*
	Count the findings of each rule, in place of listing them.

*-q*, *--quiet*
	Print only findings and failures.

*-v*, *--verbose*
	Say which flags and targets were chosen, and why.

## Reports

*--sort* _KEY_
	Give one table for all files, in the order of *occupancy*, *shared*, *local*
	or *registers*.

*--kernel* _REGEX_
	Keep the kernels whose name matches, as in --kernel '^gemm'.

*--max-occupancy* _PERCENT_
	Keep the launches with at most this occupancy on some target, such as 25%.

*--min-local* _BYTES_
	Keep the kernels with at least this much local memory, such as 256.

## Occupancy

*--block* _N_
	The threads of a block, such as 256 or 16x16.

*--registers* _N_
	The registers of a thread. Without it, the answer is an upper bound.

*--shared* _BYTES_
	The static and dynamic shared memory of a block, such as 49152 or 48K.

## The run

*-j*, *--jobs* _N_
	How many workers to run. The default is one for each processor.

*--no-cache*
	Neither read nor write the cache.

*--cache-size* _MB_
	The size that the cache is kept to. The default is 1024.

*--timeout* _SECONDS_, *--max-memory* _MB_
	The time and memory allowed for one file. Each target that needs its own
	parse gets the time anew. The defaults are 120 and 4096. A
	file that needs more is named, and the others are still checked.

# SUPPRESSION

A comment silences the rules that it names, for the statement on its line or
else the next one. *ignore-file* covers the whole file, and may stand anywhere.

```
fill<<<64, 48>>>(out); // warplint: ignore[partial-warp] a reason
// warplint: ignore-file[local-spill]
```

# RANGES

Declare the values that an input can have, and a launch that fails within them
is an error. For one function, put a comment before it, before a statement, or
at the end of a statement's line:

```
// warplint: range[rows = 1..100000, width = 64..4096]
```

For a whole project, give names or patterns in *.warplint.yaml*:

```
ranges:
  "*rows": 1..100000
  width: 64..4096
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
warplint limits src
warplint occupancy --gpu h100 --block 256 --shared 48K
```

# SEE ALSO

*warplint.yaml*(5), *warplint-rules*(7)
