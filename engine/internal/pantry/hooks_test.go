package pantry_test

import (
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"testing"
)

const pantryPath = "github.com/skald-journal/skald/engine/internal/pantry"

// strayMethods lists the exported methods of a package's unexported types that no interface of package game would
// reach. The game finds its hooks by type assertion, so such a method would compile and never be called.
func strayMethods(pkg, game *types.Package) (stray []string) {
	var hooks []*types.Interface
	for _, name := range game.Scope().Names() {
		if hook, is := game.Scope().Lookup(name).Type().Underlying().(*types.Interface); is {
			hooks = append(hooks, hook)
		}
	}
	var own []*types.Named
	for _, name := range pkg.Scope().Names() {
		if named, is := pkg.Scope().Lookup(name).Type().(*types.Named); is && named.Obj().Name() == name && !named.Obj().Exported() {
			own = append(own, named)
		}
	}
	reached := map[types.Object]bool{}
	for _, named := range own {
		for _, hook := range hooks {
			if pointer := types.NewPointer(named); types.Implements(pointer, hook) {
				for method := range hook.Methods() {
					found, _, _ := types.LookupFieldOrMethod(pointer, false, game, method.Name())
					reached[found] = true
				}
			}
		}
	}
	for _, named := range own {
		for method := range named.Methods() {
			if method.Exported() && !reached[method] {
				stray = append(stray, named.Obj().Name()+"."+method.Name())
			}
		}
	}
	return stray
}

func TestEveryHookIsOneThatTheGameCalls(t *testing.T) {
	files := token.NewFileSet()
	fromSource := importer.ForCompiler(files, "source", nil)
	load := func(path string) *types.Package {
		pkg, err := fromSource.Import(path)
		if err != nil {
			t.Fatal(err)
		}
		return pkg
	}
	game := load(pantryPath + "/game")
	for _, path := range []string{pantryPath, pantryPath + "/rules"} {
		for _, method := range strayMethods(load(path), game) {
			t.Errorf("%s fits no interface of package game: check its name and its signature, or unexport it", method)
		}
	}

	file, err := parser.ParseFile(files, "", `package mistyped
		import "`+pantryPath+`/game"
		type rule struct{}
		func (*rule) Ready(*game.Game, *game.Blow) {}
		func (*rule) RoundEnd(*game.Game) {}
		func (*rule) Fit(*game.Creature) {}
		func (*rule) Generate(*game.Game, *game.Creature, map[string]int) {}`, 0)
	if err != nil {
		t.Fatal(err)
	}
	mistyped, err := (&types.Config{Importer: fromSource}).Check("mistyped", files, []*ast.File{file}, nil)
	if err != nil {
		t.Fatal(err)
	}
	if stray := strayMethods(mistyped, game); !slices.Equal(stray, []string{"rule.RoundEnd", "rule.Fit", "rule.Generate"}) {
		t.Errorf("a wrong name, a wrong signature and half a hook were found as %q", stray)
	}
}
