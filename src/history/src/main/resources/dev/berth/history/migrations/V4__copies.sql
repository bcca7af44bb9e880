-- One row for each copy from another database that is whole.
CREATE TABLE copies (
    id TEXT NOT NULL PRIMARY KEY
);
