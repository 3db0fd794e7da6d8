package emit

// The build constraints of assembly and of what stands in for it.
const (
	WithAssembly    = "amd64 && !purego"
	WithoutAssembly = "!amd64 || purego"
)

// A Stub is the Go view of an assembly function.
type Stub struct {
	Name      string
	Comment   string
	Signature string // the parameters and results
}

// Declarations returns the file that declares a package's assembly functions.
func Declarations(pkg string, stubs []Stub, imports ...string) ([]byte, error) {
	var s source
	s.begin(WithAssembly, pkg, imports...)
	for _, stub := range stubs {
		s.line("\n// %s %s\n//\n//go:noescape", stub.Name, stub.Comment)
		s.line("func %s%s", stub.Name, stub.Signature)
	}
	return s.formatted()
}

// Placeholders returns the file that lets a package compile without its assembly.
func Placeholders(pkg string, stubs []Stub, imports ...string) ([]byte, error) {
	var s source
	s.begin(WithoutAssembly, pkg, imports...)
	s.line("\n// This build has no assembly. The rung says that it is unavailable before it gets here.")
	for _, stub := range stubs {
		s.blank()
		s.block("func "+stub.Name+stub.Signature, func() { s.line(`panic("built without assembly")`) })
	}
	return s.formatted()
}
