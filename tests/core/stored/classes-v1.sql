-- A made-up class, as the first revision stores it. Its keys open nothing else.
BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('1');
CREATE TABLE classes (
	id TEXT NOT NULL, 
	name TEXT NOT NULL, 
	"key" TEXT NOT NULL, 
	join_code TEXT, 
	join_until DATETIME, 
	made_at DATETIME NOT NULL, 
	PRIMARY KEY (id), 
	UNIQUE ("key"), 
	UNIQUE (join_code)
);
INSERT INTO "classes" VALUES('b5e279e38ce1','NLP 101','c4525ede4f5cb7545bb2cf7fa06e4e47',NULL,NULL,'2027-01-04 18:24:09.077108');
CREATE TABLE decisions (
	homework_id TEXT NOT NULL, 
	student_id TEXT NOT NULL, 
	question INTEGER NOT NULL, 
	attempt INTEGER NOT NULL, 
	step TEXT NOT NULL, 
	written TEXT NOT NULL, 
	comment TEXT NOT NULL, 
	share DOUBLE, 
	PRIMARY KEY (homework_id, student_id, question, attempt, step), 
	FOREIGN KEY(homework_id) REFERENCES homework (id) ON DELETE CASCADE, 
	FOREIGN KEY(student_id) REFERENCES students (id) ON DELETE CASCADE
);
INSERT INTO "decisions" VALUES('b0e74265ae7c','ebf78b2b6f91',2,0,'','','Half.',0.5);
CREATE TABLE drafts (
	homework_id TEXT NOT NULL, 
	student_id TEXT NOT NULL, 
	question INTEGER NOT NULL, 
	attempt INTEGER NOT NULL, 
	step TEXT NOT NULL, 
	text TEXT NOT NULL, 
	PRIMARY KEY (homework_id, student_id, question, attempt, step), 
	FOREIGN KEY(homework_id) REFERENCES homework (id) ON DELETE CASCADE, 
	FOREIGN KEY(student_id) REFERENCES students (id) ON DELETE CASCADE
);
INSERT INTO "drafts" VALUES('b0e74265ae7c','44923915fdb9',0,0,'c','8');
CREATE TABLE extensions (
	homework_id TEXT NOT NULL, 
	student_id TEXT NOT NULL, 
	due DATETIME NOT NULL, 
	PRIMARY KEY (homework_id, student_id), 
	FOREIGN KEY(homework_id) REFERENCES homework (id) ON DELETE CASCADE, 
	FOREIGN KEY(student_id) REFERENCES students (id) ON DELETE CASCADE
);
CREATE TABLE hand_ins (
	homework_id TEXT NOT NULL, 
	student_id TEXT NOT NULL, 
	part INTEGER NOT NULL, 
	attempt INTEGER NOT NULL, 
	at DATETIME NOT NULL, 
	receipt TEXT, 
	work JSON NOT NULL, 
	PRIMARY KEY (homework_id, student_id, part, attempt), 
	FOREIGN KEY(homework_id) REFERENCES homework (id) ON DELETE CASCADE, 
	FOREIGN KEY(student_id) REFERENCES students (id) ON DELETE CASCADE
);
INSERT INTO "hand_ins" VALUES('b0e74265ae7c','ebf78b2b6f91',-1,0,'2027-01-04 18:24:09.088826','CT8X-ATEZ','[[0, 0, {"c": "4", "r": "6", "bp": "0.607"}, {"c": "right", "r": "right", "bp": "right"}, {}, []], [1, 0, {"higher": "A"}, {"higher": "wrong"}, {}, []], [2, 0, {"written": "Zebras."}, {"written": "held"}, {}, []]]');
CREATE TABLE homework (
	id TEXT NOT NULL, 
	class_id TEXT NOT NULL, 
	title TEXT NOT NULL, 
	language TEXT NOT NULL, 
	questions TEXT NOT NULL, 
	mode TEXT NOT NULL, 
	zone TEXT NOT NULL, 
	edition INTEGER NOT NULL, 
	made_at DATETIME NOT NULL, 
	due DATETIME, 
	opened_at DATETIME, 
	released_at DATETIME, 
	PRIMARY KEY (id), 
	FOREIGN KEY(class_id) REFERENCES classes (id) ON DELETE CASCADE
);
INSERT INTO "homework" VALUES('b0e74265ae7c','b5e279e38ce1','Week 1','en','[{"points": 3, "variants": [{"topic": "brevity-penalty", "candidate": "a b c d", "references": ["a b c d e f"], "preset": "textbook"}, {"topic": "brevity-penalty", "candidate": "a b c d e f g h", "references": ["a b c d e f g h i j"], "preset": "textbook"}, {"topic": "brevity-penalty", "candidate": "a b c", "references": ["a b c d e f g h i j k l"], "preset": "textbook"}]}, {"points": 1, "variants": [{"topic": "comparison", "candidate": "a x y", "references": ["a b c"], "preset": "textbook", "settings": {"metric": "rouge1", "rival": "a b y"}}]}, {"points": 4, "variants": [{"topic": "written", "candidate": "Why is there a penalty?", "references": [], "preset": "textbook"}]}]','quiz','Asia/Seoul',1,'2027-01-04 18:24:09.080296',NULL,'2027-01-04 18:24:09.084975','2027-01-04 18:24:09.100501');
CREATE TABLE school (
	id INTEGER NOT NULL, 
	"key" TEXT NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "school" VALUES(1,'94f9e306c9095e8754f80f2e3480d0f5');
CREATE TABLE students (
	id TEXT NOT NULL, 
	class_id TEXT NOT NULL, 
	number TEXT NOT NULL, 
	name TEXT NOT NULL, 
	place INTEGER NOT NULL, 
	"key" TEXT NOT NULL, 
	claimed_at DATETIME, 
	PRIMARY KEY (id), 
	UNIQUE (class_id, number), 
	FOREIGN KEY(class_id) REFERENCES classes (id) ON DELETE CASCADE, 
	UNIQUE ("key")
);
INSERT INTO "students" VALUES('ebf78b2b6f91','b5e279e38ce1','007','Ann Lee',0,'e744ed3290babdb6f451a1891f2db353',NULL);
INSERT INTO "students" VALUES('44923915fdb9','b5e279e38ce1','008','김민수',1,'04505c434890990d947b14fdc389f1f0',NULL);
INSERT INTO "students" VALUES('02df37d88d3f','b5e279e38ce1','009','Cy Park',2,'9fffaf8a5c080c5cf0be2b4ed6b42097',NULL);
CREATE INDEX ix_students_class_id ON students (class_id);
CREATE INDEX ix_homework_class_id ON homework (class_id);
CREATE INDEX ix_extensions_homework_id ON extensions (homework_id);
CREATE INDEX ix_extensions_student_id ON extensions (student_id);
CREATE INDEX ix_drafts_student_id ON drafts (student_id);
CREATE INDEX ix_drafts_homework_id ON drafts (homework_id);
CREATE INDEX ix_hand_ins_student_id ON hand_ins (student_id);
CREATE INDEX ix_hand_ins_homework_id ON hand_ins (homework_id);
CREATE INDEX ix_decisions_homework_id ON decisions (homework_id);
CREATE INDEX ix_decisions_student_id ON decisions (student_id);
COMMIT;
