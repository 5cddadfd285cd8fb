//go:build !linux

package spool

import (
	"errors"
	"os"
)

func fileInMemory() (*os.File, error) { return nil, errors.ErrUnsupported }
