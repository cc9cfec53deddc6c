// Package structure has only tests, which hold the code to the shape that docs/architecture.md describes.
package structure
