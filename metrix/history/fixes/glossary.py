"""The words of commit messages in other languages, each under the English word that it means.

A line is an English word, a colon and its translations; an underscore stands for a space.
Chinese, Japanese and Korean words are found anywhere in a text, the longest first. Other words
must stand alone, and neither case nor accents matter. A final * stands for any ending.

An entry of four letters or more marks a message as not English, unless it is in `ALSO_ENGLISH`.
The others are translated only in a message that is marked.

"amend" is for verbs that mean both to change and to fix. "rollback" is for those that are said of
transactions as well as of commits.
"""

_CHINESE = """
    fix: 修复 修復 修正 解决 解決 纠正 糾正 更正 订正
    fix: 修补 修補 修掉 修好 修了 修一 修个 改正 补丁 勘误 除错
    amend: 修改 处理 處理 修订 改了 改下
    fix_bug: 修bug 修BUG 改bug 改BUG
    add: 新增 添加 增加 加入 加上 新加 补充 補充 增添 引入 添增 加了 加个
    implement: 实现 實現 實作 完成 开发 開發 集成 接入 对接 编写
    support: 支持 支援 适配 適配
    provide: 提供
    allow: 允许 允許
    create: 创建 建立 新建
    remove: 删除 刪除 移除 去除 去掉 删掉 剔除
    refactor: 重构 重構 重写 重寫 改造
    rename: 重命名 改名 更名
    move: 移动 迁移 遷移
    extract: 抽取 提取 抽离 拆分 封装
    simplify: 简化 簡化 精简
    cleanup: 清理 整理
    improve: 完善 改进 改進 增强 增強 提升 提高
    optimize: 优化 優化 调优 最佳化
    change: 调整 調整 更改 变更 變更 改为 改成 改用 替换 替換
    update: 更新
    upgrade: 升级 升級
    deprecate: 废弃 弃用
    release: 发布 發布 發佈 发版
    merge: 合并 合併
    rollback: 回滚 回退 撤销 撤回 还原 回滾 還原
    rollback_to: 回滚到 回退到 还原到 回滚至 回退至 回滾到 還原到
    avoid: 避免 规避
    prevent: 防止
    ensure: 确保 確保 保证
    check: 校验 检查 檢查 判断 判斷
    null_check: 判空 非空判断 空值判断
    bug: 缺陷 故障 臭虫
    vulnerability: 漏洞 越权
    npe: 空指针 空指標 空指針
    crash: 崩溃 崩潰 闪退 閃退 宕机 當機
    deadlock: 死锁 死鎖 死結
    hang: 卡死 卡住 死循环 无限循环 無窮迴圈
    leak: 泄漏 泄露 洩漏
    overflow: 溢出 越界 溢位
    race: 竞态 线程安全 线程不安全
    wrong: 错误 錯誤 不正确 不正確 不对 不對 有误 有誤 错乱 写错 不准 误删 误判 乱码 亂碼 错位
    broken: 失效 不生效 未生效 没生效 没有生效 不起作用 不可用
    invalid: 无效 無效 非法
    inconsistent: 不一致 不匹配
    lost: 丢失 遺失
    missing: 缺失 缺少 遗漏 遺漏 漏掉 漏了 忘记
    fails: 失败 失敗 报错 報錯 出错 出錯
    exception: 异常 異常
    problem: 问题 問題
    cause: 导致 導致 引起 造成 引发
    cannot: 无法 無法 不能
    not: 没有 沒有 未能 不显示 不会 未正确
    when: 时候 情况下 场景下
    empty: 为空 為空
    duplicate: 重复 重複
    correctly: 正确 正確
    feature: 功能 特性 新功能 新特性
    new: 新的
    performance: 性能 效能
    unused: 无用 多余 冗余 未使用
    typo: 错别字 錯別字 错字 錯字 拼写 拼寫 笔误 单词
    wording: 文案 措辞
    comment: 注释 註解 註釋
    doc: 文档 文檔
    format: 格式化 格式 排版
    indentation: 缩进 縮排
    style: 规范 风格
    warning: 警告
    test: 测试 測試 单测 单元测试 單元測試 测试用例
    compile: 编译 編譯
    build: 构建 打包
    dependency: 依赖 依賴
    version: 版本
    conflict: 冲突 衝突
    review: 评审 审查
    feedback: 意见 意見
    scan: 扫描 掃描
    commit: 提交
    code: 代码 代碼 程式碼
    name: 命名 名称
    log: 日志 日誌
    message: 提示 错误提示 错误信息 异常信息
    status: 错误码 錯誤碼
    handling: 异常处理 错误处理 異常處理 錯誤處理
    handler: 处理器 處理器
    solution: 解决方案 解決方案
    some: 一些 部分 若干 一个 一处 几个 几处
    the: 的
"""

_JAPANESE = """
    fix: 直し 直す 直した なおし なおす なおした 解消 訂正 是正 フィックス 潰し 手直し
    amend: 対応 対処 改修 対策
    add: 追加 導入 新規 付与 足した 追記
    implement: 実装
    support: サポート
    allow: できるように 出来るように 可能に
    create: 作成
    remove: 削除 除去 廃止 消した 撤去
    refactor: リファクタ リファクタリング 書き直し 作り直し 見直し 書き換え
    rename: リネーム 名前変更 名称変更
    move: 移動 移行
    extract: 切り出 分離 共通化
    cleanup: 掃除
    improve: 改善 改良 強化 向上
    optimize: 最適化 高速化
    change: 変更 置換 置き換え
    upgrade: バージョンアップ アップデート
    release: リリース
    merge: マージ
    revert: リバート
    rollback: 差し戻 取り消 元に戻
    edit: 修正ボタン 修正画面 修正機能
    retry: やり直し 再試行
    avoid: 回避 ないように
    prevent: 防ぐ 抑止
    check: チェック
    bug: バグ 不具合 障害 デグレ 不備
    vulnerability: 脆弱性
    npe: ぬるぽ ヌルポ
    crash: クラッシュ 落ちる 落ちて 強制終了 異常終了
    deadlock: デッドロック
    hang: フリーズ 固まる 無限ループ
    leak: リーク
    overflow: オーバーフロー
    wrong: 誤り 誤った 誤って 間違 ミス おかし 不正 正しくな ずれ ズレ 文字化け
    broken: 壊れ 崩れ 動かな 効かな 動作しな
    inconsistent: 不整合
    missing: 漏れ 忘れ 抜け 不足
    error: エラー
    exception: 例外
    cause: 原因 発生
    unexpectedly: てしまう てしまって
    cannot: できない 出来ない できなく できなかった
    not: されない しない ていない されなかった ていなかった
    when: 場合 とき 時に 際に
    correctly: 正しく
    feature: 機能 新機能
    unused: 不要
    typo: 誤字 脱字 誤記 タイポ スペル スペルミス
    wording: 文言
    comment: コメント
    doc: ドキュメント
    format: フォーマット 整形
    indentation: インデント
    test: テスト
    compile: コンパイル
    build: ビルド
    version: バージョン
    review: レビュー
    review_comments: レビュー指摘 指摘事項 指摘
    commit: コミット
    code: コード
    log: ログ
    login: ログイン ログアウト
    dialog: ダイアログ
    debug: デバッグ
    message: メッセージ エラーメッセージ
    handling: エラー処理 例外処理 エラーハンドリング
    the: を の
"""

_KOREAN = """
    fix: 수정 해결 고침 고쳤 고치 고친 픽스 핫픽스 바로잡 정정 해소
    amend: 조치 대응
    edit: 수정_기능 수정_페이지 수정_화면 수정_버튼 수정_시 수정시 수정일 수정자
    edit: 수정_API 수정_api 수정_로직 수정_요청 수정_폼 수정_권한
    add: 추가 도입
    implement: 구현 개발 적용 연동
    support: 지원
    create: 생성 작성
    remove: 삭제 제거
    refactor: 리팩토링 리팩터링 리펙토링
    move: 이동
    extract: 분리 추출
    cleanup: 정리
    improve: 개선 보완
    optimize: 최적화
    change: 변경 교체
    update: 업데이트 갱신
    upgrade: 업그레이드
    release: 배포 릴리즈 릴리스
    merge: 병합 머지
    rollback: 롤백 되돌 원복
    prevent: 방지
    avoid: 않도록
    check: 검증 체크
    bug: 버그 결함 장애
    vulnerability: 취약점
    npe: 널포인터 널_포인터
    crash: 크래시 튕기 강제종료
    deadlock: 데드락 교착
    hang: 무한루프 멈추는 멈춤
    leak: 누수
    overflow: 오버플로
    wrong: 잘못 오동작 오작동 틀린 비정상
    broken: 깨지 깨짐 깨진
    inconsistent: 불일치
    missing: 누락 빠진 빠뜨린
    error: 오류 에러
    fails: 실패
    exception: 예외
    problem: 문제 이슈 현상
    cause: 발생 인한
    not: 않는 않던 않음 안되 안됨 못하
    when: 경우
    duplicate: 중복
    feature: 기능
    performance: 성능
    unused: 불필요 미사용
    typo: 오타 오탈자 맞춤법
    wording: 문구
    comment: 주석
    doc: 문서
    format: 포맷 포매팅 포맷팅 개행 공백
    indentation: 들여쓰기
    style: 스타일 컨벤션
    warning: 경고
    test: 테스트
    compile: 컴파일
    build: 빌드
    dependency: 의존성
    version: 버전
    conflict: 충돌 컨플릭트
    review: 리뷰 피드백
    commit: 커밋
    code: 코드
    name: 네이밍 이름 변수명 메서드명 메소드명 클래스명
    constructor: 생성자
    message: 메시지 메세지
"""

_GERMAN = """
    fix: behoben* behebe* behebt behebung* korrigier* korrektur korrekturen gefixt* gefixed
    fix: reparier* reparatur berichtig* beseitig* gelöst geloest fehlerbeheb* fehlerkorrektur*
    fix: fehlerbereinig* fixen
    amend: angepasst* anpass* geändert geaendert änderung* aenderung* ändere ändern
    amend: geschlossen gestopft
    add: hinzugefügt hinzugefuegt hinzufüg* hinzufueg* hinzu füge fügt ergänz* ergaenz* eingebaut
    add: eingefügt eingefuegt eingeführt eingefuehrt erweiter* aufgenommen
    implement: implementier* umgesetzt umsetzung
    support: unterstütz* unterstuetz*
    allow: erlaub* ermöglich* ermoeglich*
    create: erstell* angelegt
    remove: entfern* gelöscht geloescht ausgebaut
    refactor: refaktor* umgebaut umbau überarbeit* ueberarbeit* umstrukturier*
    rename: umbenannt umbenenn*
    move: verschoben verschieb* ausgelagert
    simplify: vereinfach*
    cleanup: aufgeräumt aufgeraeumt aufräum* aufraeum* bereinig*
    improve: verbesser*
    optimize: optimier* beschleunig*
    change: umgestellt umstellung ersetzt
    update: aktualisier*
    rollback: rückgängig rueckgaengig zurückgenommen zurueckgenommen
    prevent: verhinder* abgefangen abfangen vermeid* vermieden
    ensure: sicherstell* sichergestellt
    check: prüf* pruef* geprüft geprueft
    crash: absturz* abstürz* abstuerz* abgestürzt stürzt*
    hang: endlosschleife* hängt
    leak: speicherleck*
    overflow: überlauf ueberlauf
    wrong: falsch* fehlerhaft* inkorrekt* versehentlich fälschlich* faelschlich* irrtümlich*
    broken: kaputt* defekt*
    invalid: ungültig* ungueltig*
    lost: verloren*
    missing: fehlend* fehlt* vergessen
    error: fehler fehlers fehlern rechenfehler rundungsfehler anzeigefehler berechnungsfehler
    fails: fehlgeschlagen* fehlschlag* scheiter*
    exception: ausnahme*
    problem: probleme problemen
    not: nicht kein*
    when: wenn beim sofern
    correctly: korrekt* richtig*
    new: neue neuer neues neuen neu
    feature: funktion funktionen möglichkeit
    unused: unbenutzt* ungenutzt* unnötig* unnoetig* überflüssig* ueberfluessig*
    typo: tippfehler* schreibfehler* rechtschreib* vertipper
    comment: kommentar*
    doc: doku dokumentation
    format: formatier*
    indentation: einrückung* einrueckung*
    warning: warnung* compilerwarnung*
    compile: kompilier* compilerfehler
    message: meldung* fehlermeldung*
    handling: fehlerbehandlung
    some: einige* kleine* diversen
    in: im bei
    for: für
    and: und
    the: der die das den dem des ein eine einen
"""

_FRENCH = """
    fix: corrig* correctif* répare réparer réparation résout résolu résolue résoudre résolution
    fix: rectifie rectification correction corrections
    amend: modif modifs modifie modifiée ajustement* règle régler
    add: ajout* rajout*
    implement: implémente implémentée
    allow: permet* autorise autoriser
    create: crée créer
    remove: supprim* retrait retirer enlèv*
    refactor: refacto refactorisation refonte réécri* remaniement
    rename: renomm*
    move: déplac*
    cleanup: nettoy* ménage
    improve: améliore améliorer améliorée amélioration améliorations
    change: changement* remplac*
    update: maj jour
    rollback: annule annuler annulation*
    avoid: évit*
    prevent: empêch*
    check: vérifie vérif contrôle*
    bug: bogue* anomalie dysfonction*
    vulnerability: faille*
    crash: plantage plantages plantait plante
    hang: blocage* interblocage*
    leak: fuite*
    overflow: débordement* dépassement*
    wrong: mauvais* erroné erronée erronés erronées incorrecte incorrectes faux fausse*
    broken: cassé cassée cassés
    lost: perte pertes perdu*
    missing: manqu* oubli*
    error: erreur*
    fails: échec* échou*
    problem: problème* souci* pb
    not: pas
    when: quand lors lorsqu*
    empty: vide vides
    new: nouveau* nouvel*
    feature: fonctionnalité* possibilité
    unused: inutil*
    typo: coquille* orthographe frappe faute fautes
    comment: commentaire*
    review: revue relecture
    remarks: remarque* retours
    format: formatage
    warning: avertissement*
    unit: unitaire unitaires
    some: quelques petit petits petite petites mineur*
    in: dans sur
    for: pour
    and: et
    the: le la les un une du de d l à
"""

_SPANISH = """
    fix: corregi* corregu* correcci* arregl* solucion* resuelv* resolución resuelt* repara reparad*
    fix: reparación reparar subsan* fixead* fixear
    amend: modifica modificad* modificaci* modifican modificar ajust* parche
    add: añad* agreg* incorpora incorporan incorporad* incorporaci* incluy* incluid* incluir
    implement: implementa implementan implementad* implementaci* implementar
    support: soport*
    allow: permite permiten permitir
    create: crea crean creado* creada* creaci* crear
    remove: elimina eliminan eliminad* eliminaci* eliminar borra* quita* suprim*
    refactor: refactoriz* reestructur*
    rename: renombr*
    move: mueve* movid*
    simplify: simplifica simplificad* simplificaci* simplificar
    cleanup: limpia* limpieza
    improve: mejor*
    optimize: optimiza optimizad* optimizaci* optimizar
    change: cambi* reemplaz* sustitu*
    update: actualiza actualizad* actualizaci* actualizan* actualizar
    revert: revertir revertid* revierte*
    rollback: deshac* deshech*
    prevent: previen* prevenir impid* impedir
    check: comprob* comprueb*
    bug: fallo fallos defectuos* incidencia*
    crash: caída* cuelg*
    leak: fuga fugas
    overflow: desbord*
    wrong: incorrecto* incorrecta* erróneo erróneos errónea erróneas equivocad* mal
    broken: roto rota rotos
    invalid: inválido inválidos inválida inválidas
    lost: pérdid* pierde*
    missing: falta faltan* faltab* olvid*
    error: errores
    fails: falla fallan fallab* fallas
    exception: excepci*
    problem: problema problemas
    cause: provoca provocab* provocan* provocad* causa causab*
    not: no
    when: cuando
    null: nulo nula nulos nulas
    empty: vacío* vacía*
    correctly: correctamente
    new: nuev*
    feature: funcionalidad*
    unused: innecesari*
    typo: errata erratas ortogr* tipográf*
    wording: texto textos
    comment: comentario*
    review: revision revisao revisione
    doc: documentaci*
    format: formato formateo
    indentation: indentación identación sangría
    style: estilo*
    warning: advertencia*
    test: prueba*
    unit: unitario unitarios unitaria unitarias
    compile: compilaci*
    code: código
    some: menor menores pequeñ* varios varias algun*
    in: en
    for: para
    and: y
    the: el los las del se una al
"""

_PORTUGUESE = """
    fix: correção correções correcção consert* corrij* resolve resolvid* resolvendo resolução
    fix: acerto* acertad* arrum*
    amend: altera alterad* alteraç* alterando alterar modificaç* modificando
    add: adicion* adição inclusão inclui incluindo acrescent*
    implement: implementaç* implementando
    support: suporte suporta
    create: cria criad* criaç* criando criar
    remove: removid* removendo remoção retirad* retirando exclusão exclui excluíd*
    refactor: refator*
    rename: renome*
    cleanup: limpez* limpando
    improve: melhor*
    optimize: otimiz*
    change: mudanç* troca trocad* substituí* substituiç*
    update: atualiz*
    revert: reverte revertendo reversão
    rollback: desfaz* desfeit*
    check: validaç* verificaç*
    bug: defeito*
    hang: travament* travando
    leak: vazament*
    overflow: estouro
    wrong: errad* incorret* indevid*
    broken: quebra*
    missing: faltando esquec*
    error: erro erros
    fails: falha*
    exception: exceção exceções
    not: não
    when: quando
    empty: vazio* vazia*
    correctly: corretamente
    new: novo novos nova novas
    unused: desnecessári*
    typo: digitação grafia
    doc: documentaç*
    format: formataç*
    indentation: indentação identação
    test: teste testes
    compile: compilaç*
    some: pequen* diversos diversas
    in: em na nas nos
    and: e
    the: o os do da dos um uma ao
"""

_ITALIAN = """
    fix: corrett* correzion* corregge* correggi correggo risolt* risolv* risoluzione sistemat*
    fix: sistemazion* fixato fixata fixati fixate
    fix: riparat* riparazione aggiustat*
    amend: modificata modificate modificati modificato modifiche
    add: aggiunt* aggiung* inserit* introdott* introduzione
    implement: implementata implementate implementati implementato implementazion*
    support: supporto
    allow: permett* consente consentit*
    create: creata creato creazione
    remove: rimoss* rimozione rimuov* eliminata eliminati eliminato eliminazione tolto tolta tolti
    remove: tolte cancellata cancellate cancellati cancellato
    refactor: rifattor* ristruttur* riscritt*
    rename: rinomin*
    move: spostat* spostament*
    simplify: semplific*
    cleanup: pulizi* ripulit* pulit*
    improve: miglior*
    optimize: ottimizz*
    change: sostitui*
    update: aggiorn*
    rollback: ripristin* annulla annullat*
    check: controllo controlli
    bug: baco bachi difett* malfunzion* anomalia
    hang: blocco
    wrong: errato errate errati sbagliat* scorrett*
    broken: rotto rotta
    missing: mancan* mancat* mancav* dimentic*
    error: errore errori
    fails: fallit* fallisc* falliv* fallimento
    exception: eccezion*
    problem: problemi
    not: non
    empty: vuot*
    correctly: correttamente
    new: nuov*
    feature: funzionalità
    typo: refusi refuso battitura
    comment: commento commenti
    doc: documentazione
    format: formattazione
    indentation: indentazione
    style: stile
    unit: unitari
    compile: compilazione
    some: piccol* alcun* minori
    in: nel nella nelle nei
    for: per
    the: il lo gli di dei della delle degli
"""

_RUSSIAN = """
    fix: исправ* почин* фикс фиксы фикса пофикс* пофикш* багфикс* хотфикс* устран* поправ*
    fix: фиксим фиксит фиксил* зафиксил*
    amend: правк* правок подправ* скорректир* корректир* измен* доработ* решен* решил*
    add: добав* внедр*
    implement: реализ*
    support: поддерж*
    allow: разреш* позвол*
    create: созда*
    remove: удал* убра* убер* выпил*
    refactor: рефактор* отрефактор* переработ* перепис* передел*
    rename: переимен*
    move: перенес* перенос* перемещ* перемест* вынес* вынос*
    simplify: упрощ* упрост*
    cleanup: чистк* почист* очистк*
    improve: улучш*
    optimize: оптимиз* ускор*
    change: замен*
    update: обнов* актуализ*
    release: релиз*
    merge: слияни* мерж*
    rollback: откат* отмен*
    prevent: предотвра* защит*
    check: провер*
    bug: баг бага баги багов багу баге дефект* регресс*
    vulnerability: уязвим*
    crash: паден* падал* падает падают вылет* краш* крэш*
    deadlock: дедлок* взаимоблок*
    hang: зависан* зависал* зациклив*
    leak: утечк* утечек
    overflow: переполн*
    race: гонк*
    wrong: неверн* неправильн* некорректн* ошибочн* ложн*
    broken: слома* поломк* ломал*
    lost: потер* терял* теряет*
    missing: пропущ* забыт* забыл* отсутств* недостающ*
    error: ошибк* ошибок
    fails: сбой сбоя сбои сбоев
    exception: исключени*
    problem: проблем*
    cause: приводи* вызывал*
    not: не
    when: при когда если
    empty: пуст*
    correctly: корректн* правильн*
    new: новы* нова* ново* новую
    feature: возможност* функционал* фича
    unused: лишн* неиспольз* ненужн*
    typo: опечат* орфограф* очепят*
    comment: комментари*
    doc: документаци*
    format: форматирован*
    indentation: отступ*
    style: стил*
    warning: предупрежден*
    test: тест*
    compile: компиляци*
    build: сборк*
    dependency: зависимост*
    version: верси*
    conflict: конфликт*
    review: ревью замечани*
    commit: коммит*
    code: код кода коде
    message: сообщени*
    some: мелк* небольш* некотор*
    in: в во
    to: к до
    for: для
    and: и
"""

_POLISH = """
    fix: napraw* poprawk* poprawek poprawion* poprawien* poprawa poprawy popraw poprawia*
    fix: poprawił* rozwiązan* skorygow* korekt*
    amend: zmian* zmieni* modyfikac* zmodyfik*
    add: doda* wprowadz* dopisan*
    implement: implementacj* zaimplement*
    support: obsług* wsparci*
    allow: umożliwi*
    create: utworz* stworz*
    remove: usuni* usuń usuną* usuwa* wyrzuc*
    refactor: refaktoryz* przebudow* przerobi*
    move: przeniesi* przenieś
    simplify: uproszcz* uprość
    cleanup: porządk* uporządk* czyszcz* sprzątan*
    improve: ulepsz* usprawni*
    optimize: optymaliz* zoptymaliz*
    update: aktualizac* zaktualiz* uaktualni*
    rollback: cofni* wycofa*
    prevent: zapobie* zabezpiecz*
    check: sprawdz* walidacj*
    bug: usterk* bugi buga bugów
    crash: awari* wywala* wysypy*
    deadlock: zakleszcz*
    hang: zawiesz*
    leak: wyciek*
    overflow: przepełni*
    wrong: błędn* niepoprawn* nieprawidłow* zły zła złe złego złej źle
    broken: zepsut* niedziałaj*
    missing: brakując* brak braku
    error: błąd błędu błędy błędów błędem błędzie
    exception: wyjąt*
    problem: problemu problemy problemów
    cause: powoduj* powodow*
    not: nie
    when: gdy kiedy przy podczas jeśli
    empty: pusty* pusta puste*
    correctly: poprawn* prawidłow*
    new: nowy nowa nowe nowego nowej nowych
    feature: funkcjonalnoś* możliwoś*
    unused: zbędn* niepotrzebn* nieużywan*
    typo: literów*
    comment: komentarz*
    doc: dokumentacj*
    format: formatowani*
    indentation: wcięć wcięci*
    warning: ostrzeże*
    unit: jednostkow*
    test: testy testów testu testach
    compile: kompilacj*
    code: kod kodu
    some: drobn* kilka
    in: w we
    for: dla
"""

_TURKISH = """
    fix: düzelt* gideril* giderme* giderdi* çözül* çözdü* çözüm çözümü onar* fixlen*
    amend: düzenle* değiş* çözümlen*
    add: ekle*
    implement: geliştir* uygulandı yazıldı
    support: destek* desteği
    create: oluştur*
    remove: kaldır* silindi* sildi* çıkarıl*
    rename: adlandır*
    move: taşın* taşıdı*
    simplify: sadeleş* basitleş*
    cleanup: temizl*
    improve: iyileş*
    update: güncelle*
    upgrade: yükselt*
    rollback: geri
    prevent: engelle* önlen*
    check: kontrol*
    crash: çökme* çöküyor* çöken çöktü* patla*
    deadlock: kilitlen*
    hang: donma*
    leak: sızıntı* sızdır*
    overflow: taşması* taşma
    wrong: yanlış* hatalı*
    broken: bozuk* bozul* çalışmıyor* çalışmama* çalışmayan
    invalid: geçersiz*
    lost: kayıp kaybı* kaybol*
    missing: eksik* unutul*
    error: hata hatası* hatalar* hatayı hatanın hataya
    fails: başarısız*
    exception: istisna*
    problem: sorun sorunu* sorunlar* problemler*
    when: durumunda sırasında
    empty: boş
    new: yeni
    feature: özellik* özelliğ*
    unused: gereksiz* kullanılmayan
    typo: yazım imla
    comment: yorum*
    doc: doküman* döküman*
    indentation: girinti*
    warning: uyarı*
    test: testler* testi
    compile: derleme*
    version: sürüm*
    some: küçük ufak bazı
    for: için
    and: ve
    the: yapıldı edildi
"""

ALSO_ENGLISH = frozenset(
    {"resolve", "resolution", "correction", "corrections", "rectification", "amelioration"}
    | {"petite", "revision", "sangria"}
)
VERB_FIRST = (_CHINESE, _FRENCH, _SPANISH, _PORTUGUESE, _ITALIAN, _RUSSIAN, _POLISH)
VERB_LAST = (_JAPANESE, _KOREAN, _GERMAN, _TURKISH)
"""The languages in which a subject such as "total fixed" ends with its verb."""
