package main

import (
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/skald-journal/skald/internal/text/prose"
)

const module = "github.com/skald-journal/skald/"

// publicPackages returns every package that an outside program can import, as the compiler sees it.
func publicPackages(t *testing.T) (public []*types.Package) {
	listed, err := exec.CommandContext(t.Context(), "go", "list", "-export", "-f", "{{.ImportPath}} {{.Export}}",
		module+"api", module+"engine", module+"events", module+"examples", module+"projections", module+"replay").Output()
	if err != nil {
		t.Fatal("go list:", err)
	}
	files := map[string]string{}
	compiled := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) { return os.Open(files[path]) })
	for line := range strings.Lines(string(listed)) {
		path, file, _ := strings.Cut(strings.TrimSpace(line), " ")
		files[path] = file
		public = append(public, must(compiled.Import(path)))
	}
	return public
}

// goNames lists all that a program can rely on in the packages, a fact to a line. A type goes by the name that a
// program written against the released lines has for it. One with no such name is "_", and may move or be renamed:
// its members are listed under the way to it, as "replay.Explanation.Rules#1.Adopted".
func goNames(packages []*types.Package, released []string) []string {
	s := surface{names: map[*types.TypeName]string{}}
	var declared []types.Object
	for _, pkg := range packages {
		for _, name := range pkg.Scope().Names() {
			object, prefix := pkg.Scope().Lookup(name), pkg.Name()+"."+name+" "
			if !object.Exported() || released != nil && !slices.ContainsFunc(released, func(line string) bool { return strings.HasPrefix(line, prefix) }) {
				continue
			}
			declared = append(declared, object)
			if named, isNamed := types.Unalias(object.Type()).(*types.Named); isNamed && isType(object) && s.names[named.Obj()] == "" {
				s.names[named.Obj()] = strings.TrimSpace(prefix)
			}
		}
	}
	for _, object := range declared {
		s.declare(object.Pkg().Name()+"."+object.Name(), object)
	}
	return slices.Compact(slices.Sorted(slices.Values(s.lines)))
}

func isType(object types.Object) bool {
	_, is := object.(*types.TypeName)
	return is
}

type surface struct {
	names map[*types.TypeName]string
	lines []string
	// within are the nameless types being listed, since one may hold itself.
	within []*types.TypeName
}

func (s *surface) add(words ...string) {
	s.lines = append(s.lines, strings.TrimSpace(strings.Join(words, " ")))
}

// Versions are there to be raised.
var versions = []string{"events.Format", "engine.RulesVersion"}

func (s *surface) declare(path string, object types.Object) {
	spelled := s.spell(path, object.Type(), new(0))
	switch object := object.(type) {
	case *types.Const:
		if s.add(path, "const", spelled); !slices.Contains(versions, path) {
			s.add(path, "=", object.Val().ExactString())
		}
	case *types.Var:
		s.add(path, "var", spelled)
	case *types.TypeName:
		if spelled == path {
			s.members(path, object.Type())
		} else {
			s.add(path, "is", spelled)
		}
	default:
		s.add(path, spelled)
	}
}

func (s *surface) members(path string, t types.Type) {
	switch under := t.Underlying().(type) {
	case *types.Struct:
		s.add(path, "struct")
		for field := range under.Fields() {
			s.field(path, field)
		}
		for i := range under.NumFields() {
			if tag, _, _ := strings.Cut(under.Tag(i), " "); under.Field(i).Exported() && strings.HasPrefix(tag, "json:") {
				s.add(path+"."+under.Field(i).Name(), tag)
			}
		}
	case *types.Interface:
		// One more method would break every implementation.
		var methods []string
		for method := range under.Methods() {
			methods = append(methods, method.Name())
		}
		s.add(path, "interface of", strings.Join(methods, ", "))
	default:
		s.add(path, "type", s.spell(path, under, new(0)))
	}
	if types.Comparable(t) {
		s.add(path, "comparable")
	}
	for method := range types.NewMethodSet(types.NewPointer(t)).Methods() {
		s.method(path, "on a pointer", method.Obj())
	}
	for method := range types.NewMethodSet(t).Methods() {
		s.method(path, "on a value", method.Obj())
	}
}

// field lists a field, and those that an unexported embedded struct lends it.
func (s *surface) field(path string, field *types.Var) {
	if at := path + "." + field.Name(); field.Exported() {
		s.add(at, map[bool]string{true: "embedded", false: "field"}[field.Embedded()], s.spell(at, field.Type(), new(0)))
	} else if inner, lends := field.Type().Underlying().(*types.Struct); lends && field.Embedded() {
		for lent := range inner.Fields() {
			s.field(path, lent)
		}
	}
}

func (s *surface) method(path, receiver string, method types.Object) {
	if at := path + "." + method.Name(); method.Exported() {
		s.add(at, receiver, s.spell(at, method.Type(), new(0)))
	}
}

// spell writes a type without the names of parameters. Nameless counts those listed so far under the path, or is nil to list none.
func (s *surface) spell(path string, t types.Type, nameless *int) string {
	list := func(tuple *types.Tuple, nameless *int) string {
		var spelled []string
		for each := range tuple.Variables() {
			spelled = append(spelled, s.spell(path, each.Type(), nameless))
		}
		return "(" + strings.Join(spelled, ", ") + ")"
	}
	switch t := types.Unalias(t).(type) {
	case *types.Pointer:
		return "*" + s.spell(path, t.Elem(), nameless)
	case *types.Slice:
		return "[]" + s.spell(path, t.Elem(), nameless)
	case *types.Map:
		return "map[" + s.spell(path, t.Key(), nameless) + "]" + s.spell(path, t.Elem(), nameless)
	case *types.Signature:
		// No program can make a nameless argument, so none can get at what lies behind such a call.
		takes := list(t.Params(), nil)
		if strings.Contains(takes, "_") {
			nameless = nil
		}
		return prose.When(t.Variadic(), "variadic ") + "func" + takes + list(t.Results(), nameless)
	case *types.Named:
		name := s.named(path, t, nameless)
		for argument := range t.TypeArgs().Types() {
			name += "[" + s.spell(path, argument, nameless) + "]"
		}
		return name
	default:
		return t.String()
	}
}

func (s *surface) named(path string, t *types.Named, nameless *int) string {
	switch object := t.Obj(); {
	case s.names[object] != "":
		return s.names[object]
	case object.Pkg() == nil:
		return object.Name()
	case !strings.HasPrefix(object.Pkg().Path(), module):
		return object.Pkg().Path() + "." + object.Name()
	case nameless != nil && !slices.Contains(s.within, object):
		*nameless++
		s.within = append(s.within, object)
		s.members(fmt.Sprint(path, "#", *nameless), t)
		s.within = s.within[:len(s.within)-1]
	}
	return "_"
}

func TestABreakInAGoNameIsNoticed(t *testing.T) {
	const source = `package p
		const Limit = 10
		type Source interface{ Next(n int) string }
		type Report = report
		type report struct { Rows []row; Title string }
		type row struct{ Count int }
		func (row) Total() int { return 0 }
		func Make(from Source) *Report { return nil }`
	list := func(source string, released []string) []string {
		files := token.NewFileSet()
		pkg := must(new(types.Config).Check(module+"p", files, []*ast.File{must(parser.ParseFile(files, "", source, 0))}, nil))
		return goNames([]*types.Package{pkg}, released)
	}
	released := list(source, nil)
	for _, change := range []struct {
		old, edited string
		breaks      bool
	}{
		{"= 10", "= 5", true},
		{"Limit =", "Limit int8 =", true},
		{"Next(n int)", "Next(n uint)", true},
		{"string }\n\t\ttype Report", "string; Close() }\ntype Report", true},
		{"Title string", "Name string", true},
		{"Count int", "Count float64", true},
		{"Count int", "Count int; Notes []string", true},
		{"(row) Total", "(*row) Total", true},
		{"*Report {", "*row {", true},
		{"Title string", "Title string; Pages int", false},
		{"row", "line", false},
		{"from Source", "source Source", false},
		{"type Report =", "type Row = row; type Brief = report; type Report =", false},
	} {
		edited := strings.ReplaceAll(source, change.old, change.edited)
		if gone := missing(released, list(edited, released)); edited == source || change.breaks != (len(gone) > 0) {
			t.Errorf("changing %q to %q was said to break %q", change.old, change.edited, gone)
		}
	}
}
