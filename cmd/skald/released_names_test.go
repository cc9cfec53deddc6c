package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
)

func TestReleasedNamesAreKept(t *testing.T) {
	now := promisedNames(t)
	eachRelease(t, func(t *testing.T, folder string) {
		for name := range strings.Lines(string(must(os.ReadFile(filepath.Join(folder, "names.txt"))))) {
			if _, kept := slices.BinarySearch(now, strings.TrimSpace(name)); !kept {
				t.Errorf("this was released, and is gone or changed: %s", name)
			}
		}
	})
}

// promisedNames lists every command and flag, and every exported Go name with its type.
func promisedNames(t *testing.T) (names []string) {
	for _, command := range kong.Must(&commands{}).Model.Children {
		names = append(names, "skald "+command.Name)
		for _, flag := range command.Flags {
			names = append(names, "skald "+command.Name+" --"+flag.Name)
			if flag.Short != 0 {
				names = append(names, "skald "+command.Name+" -"+string(flag.Short))
			}
		}
	}
	for _, pkg := range []string{"api", "engine", "events", "examples", "projections", "replay"} {
		for _, path := range must(filepath.Glob(filepath.Join("..", "..", pkg, "*.go"))) {
			if file := must(parser.ParseFile(token.NewFileSet(), path, nil, 0)); !strings.HasSuffix(path, "_test.go") && ast.FileExports(file) {
				names = append(names, exportedNames(file)...)
			}
		}
	}
	if len(names) == 0 {
		t.Fatal("no names were found")
	}
	slices.Sort(names)
	return names
}

func exportedNames(file *ast.File) (names []string) {
	prefix := file.Name.Name + "."
	ast.Inspect(file, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.FuncDecl:
			if receiver := typesOf(node.Recv); receiver == "" || token.IsExported(strings.TrimLeft(receiver, "*")) {
				names = append(names, prefix+strings.TrimPrefix(receiver+".", ".")+node.Name.Name+"("+typesOf(node.Type.Params)+") ("+typesOf(node.Type.Results)+")")
			}
			return false
		case *ast.ValueSpec:
			for _, name := range node.Names {
				names = append(names, prefix+name.Name)
			}
			return false
		case *ast.TypeSpec:
			names = append(names, prefix+node.Name.Name)
			if holder, isStruct := node.Type.(*ast.StructType); isStruct {
				names = append(names, fieldNames(prefix+node.Name.Name+".", holder)...)
			}
			return false
		}
		return true
	})
	return names
}

func fieldNames(prefix string, holder *ast.StructType) (names []string) {
	for _, field := range holder.Fields.List {
		if field.Names == nil {
			names = append(names, prefix+types.ExprString(field.Type))
		}
		for _, name := range field.Names {
			names = append(names, prefix+name.Name+" "+types.ExprString(field.Type))
		}
	}
	return names
}

func typesOf(fields *ast.FieldList) string {
	var listed []string
	if fields != nil {
		for _, field := range fields.List {
			listed = append(listed, slices.Repeat([]string{types.ExprString(field.Type)}, max(len(field.Names), 1))...)
		}
	}
	return strings.Join(listed, ", ")
}
