package inspection

import (
	"cmp"
	"context"
	"encoding/hex"
	"fmt"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A listing is what the compiler and the assembler say about some packages.
//
// The machine code comes from them and not from go tool objdump, which cannot
// decode most vector instructions.
type listing struct {
	symbols []*symbol // in the order of memory
	remarks map[place][]remark
	// notInlined has the compiler's reason for each function that it will not inline, by the name of its symbol.
	notInlined map[string]string
	// fileNames has the name of each shown file, by the paths that tools may write for it, and by its functions' symbols.
	fileNames map[string]string
}

// A symbol is a compiled function.
type symbol struct {
	name       string // with its package's path
	isAssembly bool
	declared   place
	address    uint64
	size       int
	bytes      []byte
	code       []*Instruction
}

// A remark is a message of the compiler about a column of a line.
type remark struct {
	column  int
	message string
}

// list compiles the shown packages again, with flags that make the tools talk and change no code.
func (w *watch) list(ctx context.Context) error {
	code, err := w.listWith(ctx, "-S -m=2 -d=ssa/check_bce")
	if err != nil {
		return err
	}
	// With -S=2 the compiler puts inlined code at the line of its call.
	calls, err := w.listWith(ctx, "-S=2")
	if err != nil {
		return err
	}
	code.addCallers(calls.symbols)
	code.link(w.addresses)
	w.listing = &code.listing
	return nil
}

func (w *watch) listWith(ctx context.Context, compilerFlags string) (*listingReader, error) {
	compiler, err := w.toolFlags(ctx, "gcflags", compilerFlags)
	if err != nil {
		return nil, err
	}
	assembler, err := w.toolFlags(ctx, "asmflags", "-S")
	if err != nil {
		return nil, err
	}
	// With -export, go list compiles and does not link.
	_, said, err := w.build.Go(ctx, "list", slices.Concat([]string{"-export"}, compiler, assembler, w.ownArguments())...)
	reader := newListingReader(w.build.Dir, w.files())
	reader.read(string(said))
	return reader, err
}

// symbolAddresses reads the functions from the output of go tool nm.
func symbolAddresses(text string) map[string]uint64 {
	addresses := map[string]uint64{}
	for line := range strings.Lines(text) {
		fields := strings.SplitN(strings.TrimSpace(line), " ", 3)
		address, err := strconv.ParseUint(fields[0], 16, 64)
		if err == nil && len(fields) == 3 && strings.EqualFold(fields[1], "T") {
			addresses[fields[2]] = address
		}
	}
	return addresses
}

// A listingReader gathers a listing from the tools' output.
type listingReader struct {
	listing
	dir        string  // where the go command ran
	importPath string  // of the package that is being compiled
	current    *symbol // nil between functions
	// The kinds of line, each with an example.
	header      *regexp.Regexp // pkg.search STEXT size=345 args=0x18
	instruction *regexp.Regexp //	0x0004 00004 (solver.go:51)	JLS	300
	dump        *regexp.Regexp //	0x0000 49 3b 66 10  I;f.
	message     *regexp.Regexp // solver.go:42:15: Found IsInBounds
	packagePath *regexp.Regexp // the folders before a package's name
}

func newListingReader(dir string, files []sourceFile) *listingReader {
	names := map[string]string{}
	for _, file := range files {
		names[filepath.ToSlash(file.path)], names[file.key] = file.name, file.name
	}
	return &listingReader{
		listing:     listing{remarks: map[place][]remark{}, notInlined: map[string]string{}, fileNames: names},
		dir:         dir,
		header:      regexp.MustCompile(`^(\S.*?)(?:<\d>)? STEXT .*size=(\d+)`),
		instruction: regexp.MustCompile(`^\t0x[0-9a-f]+ (\d{5,}) \((?:(.*):(\d+)|<.*>)\)\t(.*)$`),
		dump:        regexp.MustCompile(`^\t0x[0-9a-f]+((?: [0-9a-f]{2}){1,16})  `),
		message:     regexp.MustCompile(`^(\S.*?\.go):(\d+):(\d+): (\S.*)$`),
		packagePath: regexp.MustCompile(`(?:\w[\w.~-]*/)+`),
	}
}

func (r *listingReader) read(output string) {
	for line := range strings.SplitSeq(output, "\n") {
		if strings.HasPrefix(line, "\t") {
			r.readCode(line)
			continue
		}
		r.current = nil
		if heading, found := strings.CutPrefix(line, "# "); found {
			r.importPath, _, _ = strings.Cut(heading, " ")
		} else if match := r.header.FindStringSubmatch(line); match != nil {
			r.current = &symbol{name: match[1], size: number(match[2])}
			r.symbols = append(r.symbols, r.current)
		} else if match := r.message.FindStringSubmatch(line); match != nil {
			r.readRemark(r.place(match[1], match[2]), remark{number(match[3]), match[4]})
		}
	}
}

// number converts digits that a pattern has matched.
func number(digits string) int {
	value, _ := strconv.Atoi(digits)
	return value
}

// place finds a shown file by its path. Any other gives the zero value.
func (r *listingReader) place(file, line string) place {
	name := r.fileNames[filepath.ToSlash(file)]
	if name == "" && !filepath.IsAbs(file) {
		// The go command shortens paths, and may replay what it once shortened for another folder.
		inPackage := path.Join(strings.TrimSuffix(r.importPath, "_test"), filepath.Base(file))
		name = cmp.Or(r.fileNames[filepath.ToSlash(filepath.Join(r.dir, file))], r.fileNames[inPackage])
	}
	if name == "" {
		return place{}
	}
	return place{name, number(line)}
}

func (r *listingReader) readRemark(at place, said remark) {
	if refusal, ok := strings.CutPrefix(said.message, "cannot inline "); ok {
		function, reason, _ := strings.Cut(refusal, ": ")
		r.notInlined[r.short(r.importPath+"."+function)] = reason
	}
	// Code that is inlined into other packages is remarked on with each of them.
	if !slices.Contains(r.remarks[at], said) {
		r.remarks[at] = append(r.remarks[at], said)
	}
}

// short drops the folders from the names of packages.
func (r *listingReader) short(text string) string {
	if strings.Contains(text, "go:string.") {
		return text
	}
	return r.packagePath.ReplaceAllString(text, "")
}

func (r *listingReader) readCode(line string) {
	s := r.current
	if s == nil {
		return
	}
	if match := r.instruction.FindStringSubmatch(line); match != nil {
		at := r.place(match[2], match[3])
		if len(s.code) == 0 {
			s.declared, s.isAssembly = at, path.Ext(at.file) == ".s"
		}
		text := r.short(strings.ReplaceAll(match[4], "\t", " "))
		s.code = append(s.code, &Instruction{Symbol: r.short(s.name), Offset: number(match[1]), Text: text, place: at, caller: at})
	} else if match := r.dump.FindStringSubmatch(line); match != nil {
		data, _ := hex.DecodeString(strings.ReplaceAll(match[1], " ", "")) // the pattern matched only pairs of digits
		s.bytes = append(s.bytes, data...)
	}
}

// addCallers takes the lines of inlined calls from a second listing of the same code.
// An instruction from code that is not shown stands at the outermost call.
func (r *listingReader) addCallers(outermost []*symbol) {
	byName := map[string][]*Instruction{}
	for _, s := range outermost {
		if s.declared != (place{}) { // a wrapper that the compiler adds has its function's name
			byName[s.name] = s.code
		}
	}
	for _, s := range r.symbols {
		same, last := byName[s.name], s.declared
		for i, instruction := range s.code {
			if len(same) == len(s.code) {
				instruction.caller = same[i].place
			}
			last = cmp.Or(instruction.caller, last) // what the compiler adds has no line
			instruction.caller, instruction.place = last, cmp.Or(instruction.place, last)
		}
	}
}

// link keeps the symbols that are in the program, and gives their instructions addresses and bytes.
func (r *listingReader) link(addresses map[string]uint64) {
	for _, s := range r.symbols {
		s.address = addresses[s.name]
		if s.isAssembly {
			// With the suffix it is the assembly itself, and without it a wrapper for calls from Go.
			s.address = cmp.Or(addresses[s.name+".abi0"], s.address)
		}
		r.fileNames[s.name] = cmp.Or(r.fileNames[s.name], s.declared.file)
		end := min(s.size, len(s.bytes))
		for _, instruction := range slices.Backward(s.code) {
			start := min(instruction.Offset, end)
			instruction.address = s.address + uint64(start)
			instruction.Bytes = fmt.Sprintf("%x", s.bytes[start:end])
			end = start
		}
		// Directives such as PCDATA take no room.
		s.code = slices.DeleteFunc(s.code, func(i *Instruction) bool { return i.Bytes == "" })
	}
	r.symbols = slices.DeleteFunc(r.symbols, func(s *symbol) bool { return s.address == 0 || s.declared == place{} })
	slices.SortFunc(r.symbols, func(a, b *symbol) int { return cmp.Compare(a.address, b.address) })
	// Several packages may each compile the same generic function, and the linker keeps one.
	r.symbols = slices.CompactFunc(r.symbols, func(a, b *symbol) bool { return a.address == b.address })
}

// instructionAt returns the instruction that holds an address, or nil.
func (l *listing) instructionAt(address uint64) *Instruction {
	for _, s := range l.symbols {
		if address < s.address || address >= s.address+uint64(s.size) {
			continue
		}
		for _, instruction := range slices.Backward(s.code) {
			if instruction.address <= address {
				return instruction
			}
		}
	}
	return nil
}
