package api

import (
	"bytes"
	"encoding/json"
	"flag"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"reflect"
	"strconv"
	"strings"
	"testing"

	st "namesake/store/storetest"
)

var rewrite = flag.Bool("update", false, "write enums.json from the source")

// constantsOf reads from the source the values of a type's exported constants.
func constantsOf(t *testing.T, kind reflect.Type) (values []string) {
	folder := filepath.Join("../../..", strings.TrimPrefix(kind.PkgPath(), "namesake/"))
	for _, path := range st.Must(filepath.Glob(folder + "/*.go"))(t) {
		if strings.HasSuffix(path, "_test.go") {
			continue
		}
		for _, declared := range st.Must(parser.ParseFile(token.NewFileSet(), path, nil, 0))(t).Decls {
			group, isGroup := declared.(*ast.GenDecl)
			for i := 0; isGroup && group.Tok == token.CONST && i < len(group.Specs); i++ {
				values = append(values, valuesIn(t, group.Specs[i].(*ast.ValueSpec), kind.Name())...)
			}
		}
	}
	return values
}

func valuesIn(t *testing.T, spec *ast.ValueSpec, kind string) (values []string) {
	if named, isNamed := spec.Type.(*ast.Ident); !isNamed || named.Name != kind {
		return nil
	}
	for i, name := range spec.Names {
		literal, isLiteral := spec.Values[i].(*ast.BasicLit)
		if !isLiteral {
			t.Fatalf("write out the value of %s, which is a %s", name, kind)
		}
		if name.IsExported() {
			values = append(values, st.Must(strconv.Unquote(literal.Value))(t))
		}
	}
	return values
}

func TestTheEnumsAreTheConstants(t *testing.T) {
	enums := map[string][]string{}
	for _, kind := range stringTypes() {
		if values := constantsOf(t, kind); values != nil {
			enums[typeName(kind)] = values
		}
	}
	text := append(st.Must(json.MarshalIndent(enums, "", "  "))(t), '\n')
	if *rewrite {
		st.OK(t, os.WriteFile("enums.json", text, 0o600))
	} else if !bytes.Equal(text, enumsFile) {
		t.Error("the constants have changed: run `go test ./app/serve/api -update`")
	}
}
