package durable

import "golang.org/x/sys/windows"

// Free returns how many bytes can still be written to the disk that holds path.
func Free(path string) (free uint64, err error) {
	name, err := windows.UTF16PtrFromString(path)
	if err == nil {
		err = windows.GetDiskFreeSpaceEx(name, &free, nil, nil)
	}
	return free, err
}
