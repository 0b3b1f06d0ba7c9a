// Package codegen describes whole messages as programs, for package printer to turn into source code.
package codegen
